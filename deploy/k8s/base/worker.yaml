apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  # No replicas: the autoscaler owns that field, and applying would reset it.
  selector:
    matchLabels: {app.kubernetes.io/name: worker}
  template:
    metadata:
      labels: {app.kubernetes.io/name: worker}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8080"}
    spec:
      # Longer than the worker's --drain.
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: worker
          image: tirada:local
          command: [worker, --concurrency, "2", --drain, 25s, --listen, ":8080"]
          envFrom:
            - configMapRef: {name: nats-client}
          env:
            - {name: TIRADA_NATS_USER, value: worker}
            - name: TIRADA_NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: nats-passwords, key: worker}}
            # Also the budget for jobs that run together. The largest job goes over it.
            - {name: GOMEMLIMIT, value: 450MiB}
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {port: http, path: /readyz}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {port: http, path: /healthz}
            timeoutSeconds: 5
            failureThreshold: 6
          resources:
            requests: {cpu: "1", memory: 256Mi}
            limits: {cpu: "2", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
