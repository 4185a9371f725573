# promtool test rules deploy/prometheus/alerts_test.yaml
#
# Samples are a minute apart. A check with no exp_alerts demands silence.
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: a busy, healthy installation with one takeover and brief faults
    interval: 1m
    input_series:
      - {series: 'tirada_collector_active{pod="a"}', values: 1x30 0x59}
      - {series: 'tirada_collector_active{pod="b"}', values: 0x31 1x58}
      - {series: 'tirada_leases_lost_total{pod="a"}', values: 0x30 1x59}
      - {series: 'tirada_orders_longest_stall_seconds', values: 2x30 0+60x5 2x53}
      - {series: 'tirada_orders_held_up', values: 0x30 1x2 0x56}
      - {series: 'tirada_orders_queued', values: 500x40 0x49}
      - {series: 'tirada_orders_ended_total{state="complete"}', values: 0+9x90}
      - {series: 'tirada_orders_ended_total{state="cancelled"}', values: 0+1x90}
      - {series: 'tirada_orders_ended_total{state="failed"}', values: 3x90}
      - {series: 'tirada_results_rejected_total', values: 1x90}
      - {series: 'tirada_storage_faults_total', values: 0x30 8x59}
      - {series: 'tirada_jobs_lost_total', values: 0x30 200x59}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[90m])
        eval_time: 90m
        exp_samples: []

  - name: both collectors stand by, and later neither is scraped
    interval: 1m
    input_series:
      - {series: 'tirada_collector_active{pod="a"}', values: 1x4 0x9 stale}
      - {series: 'tirada_collector_active{pod="b"}', values: 0x14 stale}
    alert_rule_test:
      - {alertname: TiradaNoCollector, eval_time: 6m}
      - alertname: TiradaNoCollector
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No collector is active, so no order moves. A collector's /readyz says why.
      - alertname: TiradaNoCollector
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No collector is active, so no order moves. A collector's /readyz says why.

  - name: an order stores nothing for 20 minutes, with no error
    interval: 1m
    input_series:
      - {series: 'tirada_orders_longest_stall_seconds{pod="a"}', values: 0+60x20 0x5}
      - {series: 'tirada_orders_longest_stall_seconds{pod="b"}', values: 0x26}
    alert_rule_test:
      - {alertname: TiradaOrderNotAdvancing, eval_time: 15m}
      - alertname: TiradaOrderNotAdvancing
        eval_time: 19m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: An order is running but has stored no batch for 15 minutes. Check "producer status", the workers and their links.
      - {alertname: TiradaOrderNotAdvancing, eval_time: 22m}

  - name: an order shows an error for 15 minutes
    interval: 1m
    input_series:
      - {series: 'tirada_orders_held_up', values: 1x15 0x5}
    alert_rule_test:
      - {alertname: TiradaOrderHeldUp, eval_time: 9m}
      - alertname: TiradaOrderHeldUp
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: An order is held up. "producer status" names the cause.
      - {alertname: TiradaOrderHeldUp, eval_time: 17m}

  - name: orders queue for 70 minutes
    interval: 1m
    input_series:
      - {series: 'tirada_orders_queued', values: 40x70 0x5}
    alert_rule_test:
      - {alertname: TiradaOrdersQueued, eval_time: 59m}
      - alertname: TiradaOrdersQueued
        eval_time: 61m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Orders have been queueing in storage for an hour. Add workers.
      - {alertname: TiradaOrdersQueued, eval_time: 72m}

  - name: one order fails
    interval: 1m
    input_series:
      - {series: 'tirada_orders_ended_total{state="failed"}', values: 0x4 1x30}
    alert_rule_test:
      - {alertname: TiradaOrderFailed, eval_time: 4m}
      - alertname: TiradaOrderFailed
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: An order has failed. "producer status" has the cause, and "producer retry" continues.
      - {alertname: TiradaOrderFailed, eval_time: 25m}

  - name: one result is rejected
    interval: 1m
    input_series:
      - {series: 'tirada_results_rejected_total', values: 0x4 1x30}
    alert_rule_test:
      - {alertname: TiradaInvalidResults, eval_time: 4m}
      - alertname: TiradaInvalidResults
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: A worker sent an invalid result, which was not stored. Look for bad hardware, a wrong build or a stranger on NATS.
      - {alertname: TiradaInvalidResults, eval_time: 25m}

  - name: storage fails for 15 minutes
    interval: 1m
    input_series:
      - {series: 'tirada_storage_faults_total', values: 0+20x15 300x15}
    alert_rule_test:
      - {alertname: TiradaStorageFaults, eval_time: 9m}
      - alertname: TiradaStorageFaults
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: Storage is down, full, or refuses the keys. The collector's log has its answer.
      - {alertname: TiradaStorageFaults, eval_time: 25m}

  - name: each collector loses the lease once
    interval: 1m
    input_series:
      - {series: 'tirada_leases_lost_total{pod="a"}', values: 0x4 1x55}
      - {series: 'tirada_leases_lost_total{pod="b"}', values: 0x14 1x45}
    alert_rule_test:
      - {alertname: TiradaLeasesLost, eval_time: 14m}
      - alertname: TiradaLeasesLost
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Collectors keep losing the lease. Check their link to NATS and their CPU, or raise --lease.
      - {alertname: TiradaLeasesLost, eval_time: 40m}

  - name: jobs go missing for 40 minutes
    interval: 1m
    input_series:
      - {series: 'tirada_jobs_lost_total', values: 0+3x40 120x15}
    alert_rule_test:
      - {alertname: TiradaJobsLost, eval_time: 29m}
      - alertname: TiradaJobsLost
        eval_time: 32m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Jobs keep going missing and are done again. Check the storage of NATS.
      - {alertname: TiradaJobsLost, eval_time: 50m}
