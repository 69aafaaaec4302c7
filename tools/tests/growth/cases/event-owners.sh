# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# An init script gives a group the use of every event. eventfs then keeps the owner and
# the mode of each file of those events, and never reclaims them.
# needs: eventfs
# append: trace_buf_size=8k

# give FIRST LAST COMMAND...: run it on one file of each event and subsystem of these instances.
give() {
	instances=$(seq "$1" "$2")
	shift 2
	for i in $instances; do "$@" instances/i"$i"/events/*/enable instances/i"$i"/events/*/*/enable; done
}

before=$(key events_mem)
instances_up_to 40
mark
give 1 20 chgrp 3012
grown "chgrp" events_mem

mark_here
give 1 20 chmod 660
back "a second change" events_mem

mark_here
give 21 40 chmod 660
grown "chmod" events_mem

rmdir instances/*
rest
same "event-owners: events_mem once the instances have gone" "$(key events_mem)" "$before"
