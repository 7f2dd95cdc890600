// An installed PyTorch is known by this header.
