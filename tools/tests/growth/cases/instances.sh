# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2154
# Instances of the smallest size, in which files outweigh buffers; and events
# that come later, for which each of them gets more.
files='events_mem tracefs_mem'
# Without eventfs, the files of events are pinned like any other.
larger=events_mem
has eventfs || larger=tracefs_mem

mark
for i in $(seq 40); do
	mkdir "instances/i$i"
	echo 1 >"instances/i$i/buffer_size_kb"
done
grown "40 small ones" $larger
cp /tmp/keys-then /tmp/keys-first
held_first=$held_then

mark_here
insmod /many_events.ko
grown "events of a module" $larger
rmmod many_events
# shellcheck disable=SC2086
back "the module has gone" $files

define 100 'p:group#/p vfs_statfs'
grown "events by definition, each in a group of its own" $larger
: >dynamic_events
# shellcheck disable=SC2086
back "their definitions have gone" $files probes_mem

rmdir instances/*
follows "the instances have gone"
cp /tmp/keys-first /tmp/keys-then
near "instances: the allocator is back where it began" "$held" "$held_first" "$(bound $((held_then - held_first)))"
same "instances: and so is total" "$(growth total)" 0
