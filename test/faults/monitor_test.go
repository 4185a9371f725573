package faults

import (
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// get returns a page's status and text, or 0 if nothing answers.
func get(t *testing.T, url string) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	must(t, err)
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, ""
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, ""
	}
	return response.StatusCode, string(body)
}

// metaGroup is the group that leads a cluster as a whole. The others are streams.
const metaGroup = "the cluster"

// leaderOf waits for a running node that says that it leads a group.
func leaderOf(t *testing.T, cluster *rig.NATSCluster, group string) *rig.NATS {
	t.Helper()
	leader := -1
	testutil.Eventually(t, "a leader of "+group, func() bool {
		leader = slices.IndexFunc(cluster.Nodes, func(node *rig.NATS) bool { return leads(t, node, group) })
		return leader >= 0
	})
	return cluster.Nodes[leader]
}

func leads(t *testing.T, node *rig.NATS, group string) bool {
	type raft struct{ Leader string }
	var report struct {
		Name     string `json:"server_name"`
		Meta     raft   `json:"meta_cluster"`
		Accounts []struct {
			Streams []struct {
				Name    string
				Cluster raft
			} `json:"stream_detail"`
		} `json:"account_details"`
	}
	for _, page := range []string{"/varz", "/jsz?accounts=true&streams=true"} {
		if _, text := get(t, node.MonitorURL+page); json.Unmarshal([]byte(text), &report) != nil {
			return false
		}
	}
	leaders := map[string]string{metaGroup: report.Meta.Leader}
	for _, account := range report.Accounts {
		for _, stream := range account.Streams {
			leaders[stream.Name] = stream.Cluster.Leader
		}
	}
	return leaders[group] == report.Name
}
