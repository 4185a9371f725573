# Its own account, to which a cloud role can be tied for --s3-iam.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: console
---
apiVersion: v1
kind: Service
metadata:
  name: console
spec:
  selector: {app.kubernetes.io/name: console}
  ports:
    - {name: http, port: 8090, targetPort: http}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: console
spec:
  # Either may answer any request: a session is a signed cookie, and the rest is in storage.
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: console}
  template:
    metadata:
      labels: {app.kubernetes.io/name: console}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8090"}
    spec:
      serviceAccountName: console
      # Longer than the pause below and the 20 s that requests get to finish.
      terminationGracePeriodSeconds: 30
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: console}
      containers:
        - name: console
          image: tirada:local
          command: [console, --listen, "0.0.0.0:8090"]
          envFrom:
            - configMapRef: {name: nats-client}
            # As the collector's, with keys that have deploy/s3-policy-console.json.
            - secretRef: {name: console-storage}
          env:
            - {name: TIRADA_NATS_USER, value: producer}
            - name: TIRADA_NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: nats-passwords, key: producer}}
            - name: TIRADA_CONSOLE_PASSWORD
              valueFrom: {secretKeyRef: {name: console, key: password}}
            # Up to 320 MiB of uploads are in hand at once, and reading one takes several times its size.
            - {name: GOMEMLIMIT, value: 2500MiB}
          ports:
            - {name: http, containerPort: 8090}
          # It answers nothing until it has reached NATS.
          startupProbe:
            httpGet: {port: http, path: /healthz}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 120
          readinessProbe:
            httpGet: {port: http, path: /readyz}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: {port: http, path: /healthz}
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # An ingress goes on sending requests until it learns that the pod is leaving.
            preStop: {sleep: {seconds: 5}}
          resources:
            requests: {cpu: 250m, memory: 512Mi}
            limits: {memory: 3Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: console
spec:
  maxUnavailable: 1
  # One that is waiting for NATS at its start must not block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: console}
