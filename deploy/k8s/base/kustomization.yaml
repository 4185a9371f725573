# Everything but the autoscaler.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tirada
resources:
  - namespace.yaml
  - nats.yaml
  - collector.yaml
  - worker.yaml
  - console.yaml
  - sweep.yaml
  - network.yaml
configMapGenerator:
  - name: nats
    files: [nats.conf, users.conf]
  - name: nats-client
    literals:
      - TIRADA_NATS=nats://nats-0.nats:4222,nats://nats-1.nats:4222,nats://nats-2.nats:4222
    # Jobs that are applied on their own refer to it by this name.
    options: {disableNameSuffixHash: true}
