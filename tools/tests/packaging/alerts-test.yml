# SPDX-License-Identifier: GPL-2.0
# For "promtool test rules". In each group, machines or instances just short of
# the rule must stay quiet.
rule_files: [alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'node_memory_MemTotal_bytes{instance="ftrace"}', values: 1000x30}
      - {series: 'tracemem_held_bytes{instance="ftrace"}', values: 120x30}
      - {series: 'tracemem_all_tracers_bytes{instance="ftrace"}', values: 120x30}
      - {series: 'node_memory_MemTotal_bytes{instance="perf"}', values: 1000x30}
      - {series: 'tracemem_held_bytes{instance="perf"}', values: 10x30}
      - {series: 'tracemem_all_tracers_bytes{instance="perf"}', values: 110x30}
      - {series: 'node_memory_MemTotal_bytes{instance="quiet"}', values: 1000x30}
      - {series: 'tracemem_held_bytes{instance="quiet"}', values: 49x30}
      - {series: 'tracemem_all_tracers_bytes{instance="quiet"}', values: 99x30}
    alert_rule_test:
      - {eval_time: 14m, alertname: TracingHoldsMuchMemory}
      - {eval_time: 14m, alertname: TracersHoldMuchMemory}
      - eval_time: 16m
        alertname: TracingHoldsMuchMemory
        exp_alerts:
          - exp_labels: {instance: ftrace, severity: warning}
            exp_annotations:
              summary: Tracing holds 12% of the memory of ftrace
              description: Run "tracemem advise" there for the commands that give it back.
      - eval_time: 16m
        alertname: TracersHoldMuchMemory
        exp_alerts:
          - exp_labels: {instance: perf, severity: warning}
            exp_annotations:
              summary: perf, BPF and other tracers hold 11% of the memory of perf
              description: Run "tracemem" there to see whose it is.

  - interval: 4m
    input_series:
      - {series: 'tracemem_holders_known{instance="a"}', values: 1x100}
      - {series: 'tracemem_instance_memory_bytes{instance="a",trace_instance="left",use="buffers"}', values: 41943040x100}
      - {series: 'tracemem_instance_memory_bytes{instance="a",trace_instance="left",use="snapshot"}', values: 41943040x100}
      - {series: 'tracemem_instance_recording{instance="a",trace_instance="left"}', values: 0x100}
      - {series: 'tracemem_instance_holders{instance="a",trace_instance="left"}', values: 0x100}
      - {series: 'tracemem_instance_memory_bytes{instance="a",trace_instance="small",use="buffers"}', values: 41943040x100}
      - {series: 'tracemem_instance_recording{instance="a",trace_instance="small"}', values: 0x100}
      - {series: 'tracemem_instance_holders{instance="a",trace_instance="small"}', values: 0x100}
      - {series: 'tracemem_instance_memory_bytes{instance="a",trace_instance="on",use="buffers"}', values: 99999999x100}
      - {series: 'tracemem_instance_recording{instance="a",trace_instance="on"}', values: 1x100}
      - {series: 'tracemem_instance_holders{instance="a",trace_instance="on"}', values: 0x100}
      - {series: 'tracemem_instance_memory_bytes{instance="a",trace_instance="open",use="buffers"}', values: 99999999x100}
      - {series: 'tracemem_instance_recording{instance="a",trace_instance="open"}', values: 0x100}
      - {series: 'tracemem_instance_holders{instance="a",trace_instance="open"}', values: 1x100}
      - {series: 'tracemem_holders_known{instance="blind"}', values: 0x100}
      - {series: 'tracemem_instance_memory_bytes{instance="blind",trace_instance="x",use="buffers"}', values: 99999999x100}
      - {series: 'tracemem_instance_recording{instance="blind",trace_instance="x"}', values: 0x100}
      - {series: 'tracemem_instance_holders{instance="blind",trace_instance="x"}', values: 0x100}
    alert_rule_test:
      - {eval_time: 5h, alertname: TraceInstanceAbandoned}
      - eval_time: 6h10m
        alertname: TraceInstanceAbandoned
        exp_alerts:
          - exp_labels: {instance: a, trace_instance: left, severity: info}
            exp_annotations:
              summary: Trace instance left on a holds 80MiB, and is not in use
              description: Run "tracemem advise" there for the commands that give it back.

  - interval: 1m
    input_series:
      - {series: 'node_textfile_mtime_seconds{instance="stuck",file="/x/tracemem.prom"}', values: 0x20}
      - {series: 'node_textfile_mtime_seconds{instance="fresh",file="/x/tracemem.prom"}', values: 0+60x20}
      - {series: 'node_textfile_mtime_seconds{instance="fresh",file="/x/apt.prom"}', values: 0x20}
    alert_rule_test:
      - {eval_time: 9m, alertname: TracememMetricsStale}
      - eval_time: 11m
        alertname: TracememMetricsStale
        exp_alerts:
          - exp_labels: {instance: stuck, file: /x/tracemem.prom, severity: warning}
            exp_annotations:
              summary: The metrics of tracemem on stuck are out of date
              description: See "systemctl status tracemem-metrics.service" there.
