# Alerting rules for one installation of Tirada. docs/deploy.md says how to load them.
groups:
  - name: tirada
    rules:
      - alert: TiradaNoCollector
        # With no collector to scrape there is no series, hence the vector.
        expr: (sum(tirada_collector_active) or vector(0)) < 1
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No collector is active, so no order moves. A collector's /readyz says why.

      - alert: TiradaOrderNotAdvancing
        # Raise the limit if one batch, or an order's final files, can rightly take this long.
        expr: max(tirada_orders_longest_stall_seconds) > 900
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: An order is running but has stored no batch for 15 minutes. Check "producer status", the workers and their links.

      - alert: TiradaOrderHeldUp
        expr: sum(tirada_orders_held_up) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: An order is held up. "producer status" names the cause.

      - alert: TiradaOrdersQueued
        expr: sum(tirada_orders_queued) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: Orders have been queueing in storage for an hour. Add workers.

      - alert: TiradaOrderFailed
        expr: sum(increase(tirada_orders_ended_total{state="failed"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: An order has failed. "producer status" has the cause, and "producer retry" continues.

      - alert: TiradaInvalidResults
        expr: sum(increase(tirada_results_rejected_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A worker sent an invalid result, which was not stored. Look for bad hardware, a wrong build or a stranger on NATS.

      - alert: TiradaStorageFaults
        expr: sum(rate(tirada_storage_faults_total[5m])) > 0
        for: 10m
        labels: {severity: critical}
        annotations:
          summary: Storage is down, full, or refuses the keys. The collector's log has its answer.

      - alert: TiradaLeasesLost
        # One loss is a takeover that worked. A collector that is stopped loses none.
        expr: sum(increase(tirada_leases_lost_total[30m])) >= 2
        labels: {severity: warning}
        annotations:
          summary: Collectors keep losing the lease. Check their link to NATS and their CPU, or raise --lease.

      - alert: TiradaJobsLost
        expr: sum(rate(tirada_jobs_lost_total[5m])) > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Jobs keep going missing and are done again. Check the storage of NATS.
