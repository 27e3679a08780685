# A front to the build that ./configure sets up.
JIRD_BUILD_DIR ?= build
export JIRD_BUILD_DIR

# One target at a time here; -j goes on to the build itself.
.NOTPARALLEL:
.PHONY: all stage0 stage1 stdlib install clean test bench lint configured

all stage0 stage1 stdlib install clean: configured
	@$(MAKE) --no-print-directory -C "$$JIRD_BUILD_DIR" $@

test bench lint:
	+@./build.sh $@

configured:
	@test -f "$$JIRD_BUILD_DIR/Makefile" || ./configure
