# SPDX-License-Identifier: GPL-2.0
# Example rules for Prometheus. Copy the file to change a limit.
groups:
  - name: tracemem
    rules:
      - alert: TracingHoldsMuchMemory
        expr: tracemem_held_bytes / node_memory_MemTotal_bytes > 0.05
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: 'Tracing holds {{ $value | humanizePercentage }} of the memory of {{ $labels.instance }}'
          description: 'Run "tracemem advise" there for the commands that give it back.'

      - alert: TracersHoldMuchMemory
        expr: >-
          tracemem_all_tracers_bytes / node_memory_MemTotal_bytes > 0.10
          unless tracemem_held_bytes / node_memory_MemTotal_bytes > 0.05
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: 'perf, BPF and other tracers hold {{ $value | humanizePercentage }} of the memory of {{ $labels.instance }}'
          description: 'Run "tracemem" there to see whose it is.'

      - alert: TraceInstanceAbandoned
        expr: >-
          sum without (use) (tracemem_instance_memory_bytes) > 64 * 1024 * 1024
          and tracemem_instance_recording == 0
          and tracemem_instance_holders == 0
          unless ignoring (trace_instance) tracemem_holders_known == 0
        for: 6h
        labels:
          severity: info
        annotations:
          summary: 'Trace instance {{ $labels.trace_instance }} on {{ $labels.instance }} holds {{ $value | humanize1024 }}B, and is not in use'
          description: 'Run "tracemem advise" there for the commands that give it back.'

      - alert: TracememMetricsStale
        expr: time() - node_textfile_mtime_seconds{file=~"(.*/)?tracemem.prom"} > 600
        labels:
          severity: warning
        annotations:
          summary: 'The metrics of tracemem on {{ $labels.instance }} are out of date'
          description: 'See "systemctl status tracemem-metrics.service" there.'
