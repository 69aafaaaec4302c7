# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# CPUs that come online get a buffer in every instance, and a stack from the graph tracer.
# needs: smp graph
# cpus: 8
# append: maxcpus=2 trace_buf_size=512k
instances_up_to 8
echo schedule_tail >set_ftrace_filter
echo function_graph >current_tracer
define 20 'r:late/r# vfs_statfs'
mark
for cpu in 2 3 4 5 6 7; do online $cpu 1; done
grown "six more" buffers_mem
for cpu in 5 6 7; do online $cpu 0; done
follows "three of them offline"

# A CPU that is online has memory that is not tracing's, so compare like with like.
for cpu in 5 6 7; do online $cpu 1; done
mark
for state in 0 1; do
	for cpu in 5 6 7; do online $cpu $state; done
done
back "offline and online again" buffers_mem metadata_mem probes_mem
