version: 1
include: [include]
