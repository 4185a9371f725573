# Policies add up. This one denies everything but DNS, and the rest make exceptions.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: default
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
  egress:
    # To any address, since a node-local cache is in no namespace.
    - ports: [{port: 53, protocol: UDP}, {port: 53, protocol: TCP}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: nats
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: nats}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 4222}]
      from:
        - podSelector:
            matchExpressions:
              - {key: app.kubernetes.io/name, operator: In, values: [producer, worker, collector, console]}
    - ports: [{port: 6222}]
      from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: nats}
    # The monitoring port asks for no password.
    - ports: [{port: 8222}]
      from:
        - namespaceSelector:
            matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: In, values: [keda, monitoring]}
  egress:
    - ports: [{port: 6222}]
      to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: nats}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: roles
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [producer, worker, collector]}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 8080}]
      from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
  egress:
    - ports: [{port: 4222}]
      to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: nats}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: console
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: console}
  policyTypes: [Ingress, Egress]
  ingress:
    # One port serves the pages, the API and the metrics.
    - ports: [{port: 8090}]
      from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
        # Give this label to the namespace of your ingress controller.
        - namespaceSelector:
            matchLabels: {tirada-console: client}
  egress:
    - ports: [{port: 4222}]
      to:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: nats}
---
# Only these two reach storage: HTTPS, and the usual ports of versitygw and MinIO.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: storage
spec:
  podSelector:
    matchExpressions:
      - {key: app.kubernetes.io/name, operator: In, values: [collector, console]}
  policyTypes: [Egress]
  egress:
    - ports: [{port: 443}, {port: 7070}, {port: 9000}]
