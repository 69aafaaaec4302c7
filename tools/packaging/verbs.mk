# SPDX-License-Identifier: GPL-2.0
# The verb of the packages, for the Makefile at the top.

.PHONY: deb

deb: ## build Debian packages of tracemem and of the module, in build/ or OUT=
	@tools/packaging/build.sh '$(or $(OUT),build)'
