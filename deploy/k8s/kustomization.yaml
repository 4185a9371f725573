# Tirada with workers that KEDA scales on the queue, down to none.
# It needs four Secrets first: see docs/deploy.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tirada
resources:
  - base
  - scaledobject.yaml
