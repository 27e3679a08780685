# A front to the build that ./configure sets up, for any POSIX make. JIRD_BUILD_DIR and DESTDIR
# reach the commands through the environment.
.POSIX:
# One target at a time here; -j goes on to the build itself.
.NOTPARALLEL:
.PHONY: all stage0 stage1 stdlib clean install uninstall package test bench lint configured

BUILD = "$${JIRD_BUILD_DIR:-build}"
# On the command line, it overrides configure's --prefix.
PREFIX =

all stage0 stage1 stdlib clean: configured
	+@CDPATH= cd $(BUILD) && $(MAKE) -s $@

install: all
	@umask 022; prefix="$(PREFIX)"; cmake --install $(BUILD) $${prefix:+--prefix "$$prefix"}

uninstall:
	@tools/package/uninstall.sh $(BUILD) "$(PREFIX)"

package: all
	@tools/package/package.sh $(BUILD) $(BUILD)

test bench lint:
	@./build.sh $@

configured:
	@test -f $(BUILD)/Makefile || ./configure
