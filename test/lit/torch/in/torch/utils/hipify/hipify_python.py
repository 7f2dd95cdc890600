def hipify(**_):
    print("hipify ran")
    return {}
