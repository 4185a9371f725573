package deploy

import (
	"slices"
	"strings"
	"testing"
)

// network is the spec of a NetworkPolicy.
type network struct {
	Pods            selector `yaml:"podSelector"`
	PolicyTypes     []string `yaml:"policyTypes"`
	Ingress, Egress []rule
}

type rule struct {
	Ports    []struct{ Port int }
	From, To []struct {
		Pods       *selector `yaml:"podSelector"`
		Namespaces *selector `yaml:"namespaceSelector"`
	}
}

// A selector knows the operator In alone.
type selector struct {
	Labels      map[string]string `yaml:"matchLabels"`
	Expressions []struct {
		Key, Operator string
		Values        []string
	} `yaml:"matchExpressions"`
}

func (s *selector) matches(labels map[string]string) bool {
	if s == nil {
		return false
	}
	for key, value := range s.Labels {
		if labels[key] != value {
			return false
		}
	}
	for _, e := range s.Expressions {
		if e.Operator != "In" || !slices.Contains(e.Values, labels[e.Key]) {
			return false
		}
	}
	return true
}

// labels returns those of a workload's pods, or of another namespace.
func (m manifests) labels(peer string) map[string]string {
	if workload, ok := m[peer]; ok {
		return workload.Spec.Template.Metadata.Labels
	}
	if peer == "ingress" {
		return map[string]string{"kubernetes.io/metadata.name": peer, "tirada-console": "client"}
	}
	return map[string]string{"kubernetes.io/metadata.name": peer}
}

// permits reports whether the policies on one peer let it talk with the other.
func (m manifests) permits(direction, peer, other string, port int) bool {
	if _, inNamespace := m[peer]; !inNamespace {
		return true
	}
	isolated := false
	for _, o := range m {
		policy := o.Spec.Network
		if !slices.Contains(policy.PolicyTypes, direction) || !policy.Pods.matches(m.labels(peer)) {
			continue
		}
		isolated = true
		for _, r := range map[string][]rule{"Ingress": policy.Ingress, "Egress": policy.Egress}[direction] {
			if r.covers(m.labels(other), port) {
				return true
			}
		}
	}
	return !isolated
}

func (r rule) covers(labels map[string]string, port int) bool {
	peers := slices.Concat(r.From, r.To)
	covered := len(peers) == 0
	for _, peer := range peers {
		covered = covered || peer.Pods.matches(labels) || peer.Namespaces.matches(labels)
	}
	return covered && (len(r.Ports) == 0 || slices.Contains(r.Ports, struct{ Port int }{port}))
}

// Nothing enforces the policies here, so the test reads them as a network would.
func TestNetworkPoliciesAllowOnlyWhatIsNeeded(t *testing.T) {
	t.Parallel()
	m := loadManifests(t, withKEDA, exampleOrder)
	peers := []string{nats, collector, worker, console, sweep, orderJob, "keda", "monitoring", "ingress", "outside"}
	for port, want := range map[int][]string{
		4222: {collector + " " + nats, worker + " " + nats, console + " " + nats, sweep + " " + nats, orderJob + " " + nats},
		6222: {nats + " " + nats},
		8222: {"keda " + nats, "monitoring " + nats},
		8080: {"monitoring " + collector, "monitoring " + worker, "monitoring " + sweep, "monitoring " + orderJob},
		8090: {"monitoring " + console, "ingress " + console},
		443: {
			collector + " keda", collector + " monitoring", collector + " ingress", collector + " outside",
			console + " keda", console + " monitoring", console + " ingress", console + " outside",
		},
	} {
		var got []string
		for _, from := range peers {
			for _, to := range peers {
				if flow := from + " " + to; strings.Contains(flow, "/") && m.permits("Egress", from, to, port) && m.permits("Ingress", to, from, port) {
					got = append(got, flow)
				}
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("port %d is open for %q, want %q", port, got, want)
		}
	}
	for _, peer := range peers {
		if !m.permits("Egress", peer, "kube-system", 53) {
			t.Errorf("%s cannot reach DNS", peer)
		}
	}
}
