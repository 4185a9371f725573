package deploy

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/tirada/tirada/internal/testutil/rig"
)

// The kustomizations.
const (
	withKEDA     = "deploy/k8s"
	withCPU      = "deploy/k8s/overlays/cpu"
	exampleOrder = "deploy/k8s/order"
)

// An object has the fields that the tests read, of whichever kind.
type object struct {
	Kind     string
	Metadata struct{ Name, Namespace string }
	Data     map[string]string
	Spec     struct {
		Replicas    int
		ServiceName string `yaml:"serviceName"`
		Template    podTemplate
		JobTemplate struct {
			Spec struct{ Template podTemplate }
		} `yaml:"jobTemplate"`

		ScaleTargetRef struct{ Name string } `yaml:"scaleTargetRef"`
		Triggers       []trigger
		Fallback       fallback

		Network network `yaml:",inline"`
	}
}

type podTemplate struct {
	Metadata struct{ Labels map[string]string }
	Spec     struct {
		Containers []containerSpec
		Volumes    []struct {
			Name      string
			ConfigMap reference `yaml:"configMap"`
		}
	}
}

type reference struct{ Name, Key string }

type containerSpec struct {
	Command, Args []string
	EnvFrom       []struct {
		ConfigMap reference `yaml:"configMapRef"`
		Secret    reference `yaml:"secretRef"`
	} `yaml:"envFrom"`
	Env []struct {
		Name, Value string
		From        struct {
			Secret reference `yaml:"secretKeyRef"`
			Field  struct {
				Path string `yaml:"fieldPath"`
			} `yaml:"fieldRef"`
		} `yaml:"valueFrom"`
	}
	Ports []struct {
		Name   string
		Number int `yaml:"containerPort"`
	}
	Mounts []struct {
		Name string
		Path string `yaml:"mountPath"`
	} `yaml:"volumeMounts"`
	Startup   probe `yaml:"startupProbe"`
	Readiness probe `yaml:"readinessProbe"`
	Liveness  probe `yaml:"livenessProbe"`
}

type probe struct {
	Get struct{ Port, Path string } `yaml:"httpGet"`
}

// manifests holds objects by KIND/NAME.
type manifests map[string]object

func kustomize(t *testing.T, folder string) string {
	t.Helper()
	// "go test" notes the folders that a test opens, and so notices a change.
	must(t, fs.WalkDir(os.DirFS(rig.Root(t)), withKEDA, func(_ string, _ fs.DirEntry, err error) error { return err }))
	return tool(t, "kubectl", "kustomize", folder).Succeed(waitLimit)
}

func loadManifests(t *testing.T, folders ...string) manifests {
	t.Helper()
	m := manifests{}
	for _, folder := range folders {
		for document := range strings.SplitSeq(kustomize(t, folder), "\n---\n") {
			var o object
			must(t, yaml.Unmarshal([]byte(document), &o))
			if o.Kind == "CronJob" {
				o.Spec.Template = o.Spec.JobTemplate.Spec.Template
			}
			m[o.Kind+"/"+o.Metadata.Name] = o
		}
	}
	return m
}

func (m manifests) get(t *testing.T, id string) object {
	t.Helper()
	o, ok := m[id]
	if !ok {
		t.Fatalf("there is no %s", id)
	}
	return o
}

var variableReference = regexp.MustCompile(`\$\(\w+\)`)

// pod does the kubelet's work for one replica of a workload. It also returns the
// URLs of the probes.
func (m manifests) pod(t *testing.T, id string, replica int) (c container, probes []string) {
	t.Helper()
	workload := m.get(t, id)
	spec := workload.Spec.Template.Spec.Containers[0]
	name := fmt.Sprintf("%s-%d", workload.Metadata.Name, replica)
	c = container{host: name + "." + workload.Spec.ServiceName, argv: slices.Concat(spec.Command, spec.Args), files: map[string]string{}}
	c.env = m.environment(t, spec, map[string]string{
		"metadata.name": name,
		"metadata.labels['batch.kubernetes.io/job-name']": workload.Metadata.Name,
	})
	for _, mount := range spec.Mounts {
		c.folders = append(c.folders, mount.Path)
		for _, volume := range workload.Spec.Template.Spec.Volumes {
			if volume.Name != mount.Name {
				continue
			}
			for file, text := range m.get(t, "ConfigMap/"+volume.ConfigMap.Name).Data {
				c.files[path.Join(mount.Path, file)] = text
			}
		}
	}
	ports := map[string]int{}
	for _, port := range spec.Ports {
		ports[port.Name] = port.Number
	}
	for _, p := range []probe{spec.Startup, spec.Readiness, spec.Liveness} {
		if p != (probe{}) {
			probes = append(probes, fmt.Sprintf("http://127.0.0.1:%04d%s", ports[p.Get.Port], p.Get.Path))
		}
	}
	return c, probes
}

func (m manifests) environment(t *testing.T, spec containerSpec, fields map[string]string) map[string]string {
	t.Helper()
	env := map[string]string{}
	for _, from := range spec.EnvFrom {
		if from.Secret.Name != "" {
			maps.Copy(env, m.get(t, "Secret/"+from.Secret.Name).Data)
		} else {
			maps.Copy(env, m.get(t, "ConfigMap/"+from.ConfigMap.Name).Data)
		}
	}
	for _, variable := range spec.Env {
		value := variableReference.ReplaceAllStringFunc(variable.Value, func(name string) string { return env[strings.Trim(name, "$()")] })
		if secret := variable.From.Secret; secret.Name != "" {
			value = m.get(t, "Secret/"+secret.Name).Data[secret.Key]
		} else if field := variable.From.Field.Path; field != "" {
			value = fields[field]
		}
		if env[variable.Name] = value; value == "" {
			t.Fatalf("%s has no value", variable.Name)
		}
	}
	return env
}
