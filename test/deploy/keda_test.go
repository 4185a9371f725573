package deploy

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/rig"
)

type trigger struct {
	Type       string
	MetricType string `yaml:"metricType"`
	Metadata   struct {
		Endpoint                  string `yaml:"natsServerMonitoringEndpoint"`
		Account, Stream, Consumer string
	}
}

type fallback struct {
	FailureThreshold int `yaml:"failureThreshold"`
	Replicas         int
}

// KEDA demands both numbers, and ignores a fallback for any other type of metric.
func TestWorkersRunWhileKEDACannotReadTheLag(t *testing.T) {
	t.Parallel()
	spec := loadManifests(t, withKEDA).get(t, "ScaledObject/worker").Spec
	if spec.Fallback.FailureThreshold < 1 || spec.Fallback.Replicas < 1 {
		t.Errorf("the fallback is %+v, want a threshold and at least one worker", spec.Fallback)
	}
	for _, trigger := range spec.Triggers {
		if trigger.MetricType != "AverageValue" {
			t.Errorf("the trigger for %s has the metric type %q", trigger.Metadata.Consumer, trigger.MetricType)
		}
	}
}

// lag asks as KEDA does: any server for the consumer's leader, and then the
// leader by its name under the headless Service.
func (c cluster) lag(t trigger) (int, error) {
	server := c.manifests[nats].Metadata.Name + "-0"
	for range 2 {
		host := strings.Replace(server+"."+t.Metadata.Endpoint, "."+c.manifests[nats].Metadata.Namespace+".svc:", ":", 1)
		if c.addresses[host] == "" || !strings.Contains(t.Metadata.Endpoint, ".svc:") {
			return 0, fmt.Errorf("%s.%s is no server's name in another namespace", server, t.Metadata.Endpoint)
		}
		body, err := rig.Fetch("http://"+c.addresses[host]+"/jsz?consumers=true&config=true&acc="+t.Metadata.Account, nil)
		if err != nil {
			return 0, err
		}
		consumer, err := findConsumer(body, t)
		if err != nil || consumer.Cluster.Leader == server {
			return consumer.Waiting + consumer.Running, err
		}
		server = consumer.Cluster.Leader
	}
	return 0, fmt.Errorf("%s has no steady leader", t.Metadata.Consumer)
}

type consumerDetail struct {
	Name    string
	Waiting int `json:"num_pending"`
	Running int `json:"num_ack_pending"`
	Cluster struct{ Leader string }
}

func findConsumer(jsz []byte, t trigger) (consumerDetail, error) {
	var report struct {
		Accounts []struct {
			Name    string
			Streams []struct {
				Name      string
				Consumers []consumerDetail `json:"consumer_detail"`
			} `json:"stream_detail"`
		} `json:"account_details"`
	}
	if err := json.Unmarshal(jsz, &report); err != nil {
		return consumerDetail{}, err
	}
	for _, account := range report.Accounts {
		for _, stream := range account.Streams {
			for _, consumer := range stream.Consumers {
				if t.Type == "nats-jetstream" && account.Name == t.Metadata.Account && stream.Name == t.Metadata.Stream && consumer.Name == t.Metadata.Consumer {
					return consumer, nil
				}
			}
		}
	}
	return consumerDetail{}, fmt.Errorf("the monitoring output has nothing for %+v", t)
}

// everyTriggerIs returns a check that each trigger is active, or that none is.
func (c cluster) everyTriggerIs(active bool) func() error {
	return func() error {
		for _, t := range c.manifests.get(c.t, "ScaledObject/worker").Spec.Triggers {
			lag, err := c.lag(t)
			if err != nil {
				return err
			}
			if lag > 0 != active {
				return fmt.Errorf("%s has a lag of %d", t.Metadata.Consumer, lag)
			}
		}
		return nil
	}
}
