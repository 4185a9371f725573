package rig

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const clusterSize = 3

// A NATS is a running nats-server with JetStream, of the version in go.mod. It
// keeps its ports and its data across [Process.Restart].
type NATS struct {
	*Process
	// Address is host:port, and URL the same with nats:// in front.
	Address, URL string
	// MonitorURL is the root of /healthz, /jsz and the like.
	MonitorURL string

	dataDir string
}

// NATSServer returns the path of nats-server, of the version in go.mod. To try
// another, name its program in TIRADA_TEST_NATS_SERVER.
func NATSServer(t testing.TB) string {
	t.Helper()
	if path := os.Getenv("TIRADA_TEST_NATS_SERVER"); path != "" {
		return path
	}
	return Build(t, "github.com/nats-io/nats-server/v2", "nats-server")
}

// StartNATS starts a server. The config text, which may be empty, is added to
// its configuration file, to set up users, TLS or limits.
func StartNATS(t testing.TB, config string) *NATS {
	t.Helper()
	return startNATS(t, "nats", config, true)
}

// StartNATSLeaf starts a server without JetStream, and waits until it is a leaf node
// of the one that takes leaf nodes at a host:port.
func StartNATSLeaf(t testing.TB, hub string) *NATS {
	t.Helper()
	leaf := startNATS(t, "leaf", fmt.Sprintf("leafnodes { remotes: [{url: %q}] }", "nats://"+hub), false)
	leaf.Await("reach its hub", func() error {
		var report struct{ Leafnodes int }
		body, err := Fetch(leaf.MonitorURL+"/leafz", nil)
		if err == nil && (json.Unmarshal(body, &report) != nil || report.Leafnodes == 0) {
			err = errors.New("it is not connected")
		}
		return err
	})
	return leaf
}

func startNATS(t testing.TB, name, config string, jetStream bool) *NATS {
	t.Helper()
	dir, address, monitor := t.TempDir(), FreeAddress(t), FreeAddress(t)
	n := &NATS{Address: address, URL: "nats://" + address, MonitorURL: "http://" + monitor, dataDir: filepath.Join(dir, "data")}

	config = fmt.Sprintf("server_name: %s\nlisten: %q\nhttp: %q\n%s\n", name, address, monitor, config)
	file := filepath.Join(dir, "nats.conf")
	must(t, os.WriteFile(file, []byte(config), 0o600))
	args := []string{"--config", file}
	if jetStream {
		// As flags, these leave the jetstream block to the caller's config.
		args = append(args, "--jetstream", "--store_dir", n.dataDir)
	}
	n.Process = Start(t, Cmd{
		Path: NATSServer(t),
		Args: args,
		// The full check needs a quorum, which the first node of a cluster lacks.
		Ready: Answers(n.MonitorURL+"/healthz?js-server-only=true", nil),
	})
	return n
}

// RestartWiped kills the server and starts it again with no streams.
func (n *NATS) RestartWiped() {
	n.t.Helper()
	n.Kill()
	must(n.t, os.RemoveAll(n.dataDir))
	n.Restart()
}

// A NATSCluster is three servers, enough for streams with three replicas.
type NATSCluster struct {
	Nodes []*NATS
	// URL names every node, with commas between them.
	URL string
}

// StartNATSCluster starts a cluster and waits until it can place streams. Each
// node gets the config text, as in [StartNATS].
func StartNATSCluster(t testing.TB, config string) *NATSCluster {
	t.Helper()
	var addresses, routes, urls []string
	for range clusterSize {
		address := FreeAddress(t)
		addresses = append(addresses, address)
		routes = append(routes, fmt.Sprintf("%q", "nats://"+address))
	}
	cluster := &NATSCluster{}
	for i, address := range addresses {
		block := fmt.Sprintf("cluster {\nname: test\nlisten: %q\nroutes: [%s]\n}\n", address, strings.Join(routes, ", "))
		node := startNATS(t, fmt.Sprintf("nats-%d", i), block+config, true)
		cluster.Nodes = append(cluster.Nodes, node)
		urls = append(urls, node.URL)
	}
	cluster.URL = strings.Join(urls, ",")
	cluster.Nodes[0].Await("form a cluster", cluster.formed)
	return cluster
}

// formed checks that a leader has heard from every other node.
func (c *NATSCluster) formed() error {
	for _, node := range c.Nodes {
		body, err := Fetch(node.MonitorURL+"/jsz", nil)
		if err != nil {
			return err
		}
		var report struct {
			Meta struct {
				Replicas []struct{ Current, Offline bool }
			} `json:"meta_cluster"`
		}
		if err := json.Unmarshal(body, &report); err != nil {
			return err
		}
		followers := 0
		for _, replica := range report.Meta.Replicas {
			if replica.Current && !replica.Offline {
				followers++
			}
		}
		if followers == clusterSize-1 {
			return nil
		}
	}
	return errors.New("no node leads all the others")
}
