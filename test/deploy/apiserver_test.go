package deploy

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// kedaStubCRD lets the server know the kind, and checks none of its fields. The
// test of the pods checks the triggers.
const kedaStubCRD = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: scaledobjects.keda.sh}
spec:
  group: keda.sh
  scope: Namespaced
  names: {kind: ScaledObject, plural: scaledobjects}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
`

// An apiServer is a Kubernetes control plane with no nodes.
type apiServer struct{ login []string }

func startAPIServer(t *testing.T) apiServer {
	t.Helper()
	etcd, peer := "http://"+rig.FreeAddress(t), "http://"+rig.FreeAddress(t)
	rig.Start(t, rig.Cmd{
		Path: testutil.Program(t, "etcd"),
		Args: []string{
			"--listen-client-urls", etcd, "--advertise-client-urls", etcd,
			"--listen-peer-urls", peer, "--initial-advertise-peer-urls", peer, "--initial-cluster", "default=" + peer,
		},
		Ready: rig.Answers(etcd+"/health", nil),
	})

	authority, address, token := rig.NewAuthority(t), rig.FreeAddress(t), rand.Text()
	pair := authority.Issue(t)
	host, port, err := net.SplitHostPort(address)
	must(t, err)
	rig.Start(t, rig.Cmd{
		Path: testutil.Program(t, "kube-apiserver"),
		Args: []string{
			"--etcd-servers", etcd, "--bind-address", host, "--secure-port", port,
			"--advertise-address", host, "--endpoint-reconciler-type", "none", "--service-cluster-ip-range", "10.96.0.0/24",
			"--tls-cert-file", pair.CertFile, "--tls-private-key-file", pair.KeyFile,
			"--token-auth-file", temporaryFile(t, token+",tester,1,system:masters\n"), "--authorization-mode", "RBAC",
			"--service-account-issuer", "tirada-test", "--service-account-key-file", pair.CertFile, "--service-account-signing-key-file", pair.KeyFile,
		},
		Ready: rig.Answers("https://"+address+"/readyz", authority),
	})
	return apiServer{login: []string{"--server", "https://" + address, "--certificate-authority", authority.CertFile, "--token", token}}
}

func (s apiServer) kubectl(t *testing.T, args ...string) *rig.Process {
	t.Helper()
	return tool(t, "kubectl", slices.Concat(args, s.login)...)
}

// dryRun fails on warnings too, which is how a template breaches Pod Security.
func (s apiServer) dryRun(t *testing.T, manifests string) *rig.Process {
	t.Helper()
	return s.kubectl(t, "apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "-f", temporaryFile(t, manifests))
}

func temporaryFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestManifestsPassAServerSideDryRun(t *testing.T) {
	t.Parallel()
	server := startAPIServer(t)
	server.kubectl(t, "apply", "-f", "deploy/k8s/base/namespace.yaml").Succeed(waitLimit)

	// This one must not need KEDA.
	cpu := kustomize(t, withCPU)
	server.dryRun(t, cpu).Succeed(waitLimit)
	server.dryRun(t, kustomize(t, exampleOrder)).Succeed(waitLimit)

	server.kubectl(t, "apply", "-f", temporaryFile(t, kedaStubCRD)).Succeed(waitLimit)
	server.kubectl(t, "wait", "--for=condition=Established", "crd/scaledobjects.keda.sh").Succeed(waitLimit)
	server.dryRun(t, kustomize(t, withKEDA)).Succeed(waitLimit)

	for _, fault := range []struct{ right, wrong, complaint string }{
		{"allowPrivilegeEscalation: false", "allowPrivilegeEscalation: true", "violate PodSecurity"},
		{"readinessProbe:", "readynessProbe:", "unknown field"},
	} {
		t.Run(fmt.Sprintf("refuses %s", fault.wrong), func(t *testing.T) {
			try := server.dryRun(t, strings.Replace(cpu, fault.right, fault.wrong, 1))
			if try.Wait(waitLimit) == 0 || !strings.Contains(try.Stderr(), fault.complaint) {
				t.Errorf("got %q, want a failure with %q", try.Stderr(), fault.complaint)
			}
		})
	}
}
