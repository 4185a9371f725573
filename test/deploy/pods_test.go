package deploy

import (
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil"
	"github.com/tirada/tirada/internal/testutil/rig"
)

// The workloads.
const (
	nats      = "StatefulSet/nats"
	collector = "Deployment/collector"
	worker    = "Deployment/worker"
	console   = "Deployment/console"
	sweep     = "CronJob/sweep"
	orderJob  = "Job/spring"
)

// A cluster runs the manifests' pods, beside an S3 server.
type cluster struct {
	*runner
	manifests manifests
	bucket    *rig.S3
}

// newCluster adds the Secrets that docs/deploy.md asks the operator for.
func newCluster(t *testing.T) cluster {
	t.Helper()
	c := cluster{runner: newRunner(t), manifests: loadManifests(t, withKEDA, exampleOrder), bucket: rig.StartS3(t, rig.S3Options{Program: rig.MinIO})}
	c.manifests["Secret/nats-passwords"] = object{Data: map[string]string{"producer": "4e21", "worker": "007", "collector": "true", "route": "12kb"}}

	c.addresses["storage:9000"] = c.bucket.Address
	c.manifests["Secret/storage"] = object{Data: c.storage(source(t, s3Policy))}
	c.manifests["Secret/console-storage"] = object{Data: c.storage(source(t, consolePolicy))}
	c.manifests["Secret/console"] = object{Data: map[string]string{"password": consolePassword}}
	return c
}

const s3Policy = "deploy/s3-policy.json"

// storage returns the variables of a user who has only the given policy.
func (c cluster) storage(policy string) map[string]string {
	c.t.Helper()
	storage := map[string]string{"TIRADA_OUT": "s3://tirada/orders", "TIRADA_S3_ENDPOINT": "http://storage:9000"}
	for _, pair := range c.bucket.Session(c.t, policy) {
		name, value, _ := strings.Cut(pair, "=")
		storage[name] = value
	}
	return storage
}

// deploy starts a workload's pods, and waits until all their probes pass.
func (c cluster) deploy(id string) []*rig.Process {
	c.t.Helper()
	var pods []*rig.Process
	var probes [][]string
	for replica := range max(c.manifests.get(c.t, id).Spec.Replicas, 1) {
		pod, urls := c.manifests.pod(c.t, id, replica)
		pods, probes = append(pods, c.start(pod)), append(probes, strings.Fields(c.relocate(pod.host, strings.Join(urls, " "))))
	}
	for i, pod := range pods {
		if len(probes[i]) < 2 {
			c.t.Fatalf("%s lacks a probe", id)
		}
		for _, url := range probes[i] {
			pod.Await("pass its probe", rig.Answers(url, nil))
		}
	}
	return pods
}

// job runs a Job's pod, with other arguments if there are any.
func (c cluster) job(id string, args ...string) {
	c.t.Helper()
	pod, _ := c.manifests.pod(c.t, id, 0)
	if args != nil {
		pod.argv = slices.Concat(pod.argv[:1], args)
	}
	if id == sweep && !testutil.Long() {
		pod.env["TIRADA_RANGE"] = "1-20"
	}
	c.run(pod)
}

// wantTheGateToFail sweeps a stack ABAB, which two slots cannot clear. The Job's
// second try must fail too.
func (c cluster) wantTheGateToFail() {
	c.t.Helper()
	pod, _ := c.manifests.pod(c.t, sweep, 0)
	pod.env["TIRADA_ORDER"] += "-next-night"
	pod.env["TIRADA_PACK"] = "/data/pack.jsonl"
	pod.files["/data/pack.jsonl"] = `{"level":1,"tiles":[[0,0,0,1],[0,0,1,2],[0,0,2,1],[0,0,3,2]]}`
	for try := range 2 {
		if status := c.start(pod).Wait(waitLimit); status != 1 {
			c.t.Errorf("try %d of a sweep with an unsolvable level exited with %d, want 1", try+1, status)
		}
	}
}

func TestPodsScaleFromZeroAndCompleteTheirJobs(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	if scaler := c.manifests.get(t, "ScaledObject/worker").Spec; "Deployment/"+scaler.ScaleTargetRef.Name != worker || len(scaler.Triggers) != 2 {
		t.Fatalf("got %d triggers for %s, want one for each lane of the workers", len(scaler.Triggers), scaler.ScaleTargetRef.Name)
	}
	servers := c.deploy(nats)
	c.deploy(collector)
	servers[0].Await("show the consumers before any worker has run", c.everyTriggerIs(false))

	large := []string{"bingo", "--series", "400", "--batch", "10", "--order", "large"}
	c.job(orderJob, append(large, "--detach")...)
	servers[0].Await("show the backlog", c.everyTriggerIs(true))

	c.deploy(worker)
	c.job(orderJob, large...)
	c.job(orderJob)
	c.job(sweep)
	c.wantTheGateToFail()
	orderThroughConsoles(t, c.deploy(console)[1], c.relocate("", "console-0.:8090"), c.relocate("", "console-1.:8090"))
	servers[0].Await("let the workers go", c.everyTriggerIs(false))

	reader := c.storage(strings.Replace(source(t, s3Policy), `, "s3:PutObject"`, "", 1))
	c.run(container{argv: []string{"puzzle", "audit", reader["TIRADA_OUT"] + "/spring"}, env: reader})
	for _, server := range servers {
		wantNoViolation(t, server)
	}
}
