# Static, so that it runs in any image and on any node.
OUT ?= ../../../target/native
CFLAGS ?= -Os -s -static
SOURCES = main.c util.c frame.c channel.c supervise.c checkin.c gate.c terminal.c probe.c

$(OUT)/slurmvis-gate: $(SOURCES) gate.h
	mkdir -p $(OUT)
	$(CC) -std=c11 -D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -fstack-protector-strong -Wall -Wextra -Werror $(CFLAGS) -o $@ $(SOURCES)
