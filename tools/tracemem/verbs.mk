# SPDX-License-Identifier: GPL-2.0
# The verbs of tracemem, for the Makefile at the top.

.PHONY: tracemem deb

tracemem: ## build tools/tracemem/build/tracemem; STATIC=1 gives one file for a device
	@$(if $(filter 1,$(STATIC)),,tools/lib/deps.sh tracemem)
	@$(MAKE) --no-print-directory -C tools/tracemem

deb: ## build Debian packages of tracemem and of the module, in build/ or OUT=
	@tools/tracemem/deb/build.sh '$(or $(OUT),build)'
