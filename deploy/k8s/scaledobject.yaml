apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: worker
spec:
  scaleTargetRef:
    name: worker
  minReplicaCount: 0
  maxReplicaCount: 50
  pollingInterval: 5
  cooldownPeriod: 120
  # KEDA can fail to read the lag while one NATS pod is down, though jobs still flow.
  # Workers must then not stay at zero, nor a busy fleet shrink. "behavior" needs
  # KEDA 2.17, and a fallback needs triggers of the type AverageValue.
  fallback:
    failureThreshold: 3
    replicas: 2
    behavior: currentReplicasIfHigher
  # A trigger for each lane. Lag counts waiting and running jobs, so the threshold
  # is a worker's --concurrency. KEDA runs in another namespace and needs the
  # full name of the headless Service.
  triggers:
    - type: nats-jetstream
      name: express
      metricType: AverageValue
      metadata:
        natsServerMonitoringEndpoint: nats.tirada.svc:8222
        account: TIRADA
        stream: TIRADA_JOBS
        consumer: express
        lagThreshold: "2"
    - type: nats-jetstream
      name: bulk
      metricType: AverageValue
      metadata:
        natsServerMonitoringEndpoint: nats.tirada.svc:8222
        account: TIRADA
        stream: TIRADA_JOBS
        consumer: bulk
        lagThreshold: "2"
