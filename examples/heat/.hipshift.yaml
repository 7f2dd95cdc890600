version: 1
include: [include]
support-dir: include
