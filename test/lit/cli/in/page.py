import subprocess
from pathlib import Path

from browser import Browser

HOSTILE = '</script><img src=x onerror="document.title=1"><!--'
for folder, name, text in [
    ("core", "<b onclick=x>.cu", f"CUtensorMap map; // {HOSTILE}\nint f(void *p) {{ return cudaFree(p); }}\n"),
    ("core", "clock.cu", "#include <cublas_v2.h>\n__device__ long now() { return clock64(); }\n"),
    *(("plain", f"{index}.h", "int a;\n") for index in range(198)),
]:
    Path("tree", folder).mkdir(parents=True, exist_ok=True)
    Path("tree", folder, name).write_text(text)
subprocess.run(["hipshift", "check", "tree", "--format=html", "--output=report.html", "--fail-on=never"], check=True)

with Browser() as browser:

    def text_of(name):
        return browser.value(f"document.getElementById('{name}').innerText")

    browser.open(Path("report.html"))
    assert text_of("verdict") == "199 of 200 source files (99%) port with no manual work"
    assert "hipBLAS" in text_of("libraries") and "RDNA 3" in text_of("families")
    assert text_of("folders").startswith("core/") and text_of("finding-count") == "2 of 2 findings"
    assert browser.value("document.querySelectorAll('#file-list details').length") == 25

    # By keyboard alone: from a cause to its finding, and on to the file's diff.
    for _ in range(30):
        browser.press("Tab")
        if browser.value("document.activeElement.innerText").startswith("unsupported-name"):
            break
    browser.press("Enter")
    assert text_of("finding-count") == "1 of 2 findings"
    browser.wait_for("document.querySelector('#finding-list mark')")
    assert HOSTILE in text_of("finding-list") and "How to fix it" in text_of("finding-list")
    for _ in range(10):
        browser.press("Tab")
        if browser.value("document.activeElement.innerText") == "Show this file's diff":
            break
    browser.press("Enter")
    browser.wait_for("document.querySelector('#file-list .added')")
    assert "+int f(void *p) { return hipFree(p); }" in text_of("file-list") and "<b onclick=x>.cu" in text_of(
        "file-list"
    )
    browser.press("/")
    browser.call("Input.insertText", text="clock")
    assert text_of("finding-count") == "0 of 2 findings"

    backgrounds = []
    for scheme in ("light", "dark"):
        browser.prefer(scheme)
        backgrounds.append(int(browser.value("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]))
    assert backgrounds[0] > 200 and backgrounds[1] < 50

    assert browser.value("document.querySelectorAll('img, b').length") == 0
    methods = [event["method"] for event in browser.events]
    assert "Runtime.exceptionThrown" not in methods and methods.count("Network.requestWillBeSent") == 1
