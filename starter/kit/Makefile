# `make help` lists the targets.
include starter/student.mk
