package deploy

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/testutil/rig"
)

// A service is one of those that "docker-compose config" prints.
type service struct {
	Image               string
	Entrypoint, Command []string
	Environment         map[string]string
	Volumes             []volume
	Healthcheck         struct{ Test []string }
	Ports               []struct {
		HostIP string `json:"host_ip"`
	}
}

type volume struct {
	Type, Source, Target string
	ReadOnly             bool `json:"read_only"`
}

func loadCompose(t *testing.T, envFile string) map[string]service {
	t.Helper()
	path := filepath.Join(t.TempDir(), "env")
	must(t, os.WriteFile(path, []byte(envFile), 0o600))
	source(t, "docker-compose.yml") // so that "go test" notices a change
	var project struct{ Services map[string]service }
	config := tool(t, "docker-compose", "--env-file", path, "--profile", "tools", "--profile", "console", "config", "--format", "json").Succeed(waitLimit)
	must(t, json.Unmarshal([]byte(config), &project))
	return project.Services
}

// container takes arguments as "docker compose run" does.
func (s service) container(t *testing.T, name string, args ...string) container {
	t.Helper()
	if args == nil {
		args = s.Command
	}
	c := container{host: name, argv: slices.Concat(s.Entrypoint, args), env: s.Environment, files: map[string]string{}}
	if strings.HasPrefix(s.Image, "versity/versitygw:") {
		c.argv = slices.Concat([]string{"versitygw"}, c.argv) // the image's entry point
	}
	for _, volume := range s.Volumes {
		if data, err := os.ReadFile(volume.Source); volume.Type == "bind" && err == nil {
			c.files[volume.Target] = string(data)
		} else {
			c.folders = append(c.folders, volume.Target)
		}
	}
	return c
}

// health returns the service's health check.
func (s service) health(runner *runner, name string) func() error {
	command := s.Healthcheck.Test[1:]
	if command[0] == "wget" {
		return rig.Answers(runner.relocate(name, command[len(command)-1]), nil)
	}
	return func() error {
		if check := runner.start(container{host: name, argv: command}); check.Wait(waitLimit) != 0 {
			return errors.New(check.Stderr())
		}
		return nil
	}
}

func TestComposeKeepsToLoopbackAndKeysToWhoNeedsThem(t *testing.T) {
	t.Parallel()
	for name, service := range loadCompose(t, "") {
		for _, port := range service.Ports {
			if port.HostIP != "127.0.0.1" {
				t.Errorf("%s opens a port on %q", name, port.HostIP)
			}
		}
		want := map[string]string{"collector": "tirada", "puzzle": "tirada", "console-user": "tirada", "console": "console"}[name]
		if _, has := service.Environment["AWS_SECRET_ACCESS_KEY"]; has != (want != "") || service.Environment["AWS_ACCESS_KEY_ID"] != want {
			t.Errorf("%s has the storage keys of %q, want %q", name, service.Environment["AWS_ACCESS_KEY_ID"], want)
		}
	}
}

// The image's own files are read-only, and its working folder is /work.
func TestComposeLetsOnlyPuzzleWriteToTheCheckout(t *testing.T) {
	t.Parallel()
	for name, service := range loadCompose(t, "") {
		writes := slices.ContainsFunc(service.Volumes, func(v volume) bool { return v.Type == "bind" && v.Target == "/work" && !v.ReadOnly })
		if writes != (name == "puzzle") {
			t.Errorf("%s can write to its working folder: %t", name, writes)
		}
	}
}

func TestComposeCompletesAnOrder(t *testing.T) {
	t.Parallel()
	// Unquoted, NATS would take these for a number, a list and a comment.
	services := loadCompose(t, "NATS_WORKER_PASSWORD=4e21\nNATS_COLLECTOR_PASSWORD=[a,b\nNATS_PRODUCER_PASSWORD=//x\nS3_SECRET_KEY=another-key\n"+
		"TIRADA_CONSOLE_PASSWORD="+consolePassword+"\n")
	runner, running := newRunner(t), map[string]*rig.Process{}
	for _, name := range []string{"nats", "s3", "collector", "worker", "console"} {
		if name == "console" {
			runner.run(services["console-user"].container(t, "console-user"))
		}
		running[name] = runner.start(services[name].container(t, name))
		running[name].Await("be healthy", services[name].health(runner, name))
	}

	runner.run(services["producer"].container(t, "producer"))
	runner.run(services["producer"].container(t, "producer", "bingo", "--series", "1200", "--order", "spring"))
	runner.run(services["puzzle"].container(t, "puzzle", "audit", "s3://tirada/spring"))
	runner.run(services["puzzle"].container(t, "puzzle", "export", "s3://tirada/spring", "--for", "all", "-o", "spring.zip"))
	orderThroughConsoles(t, running["console"], runner.relocate("", "console:8090"), runner.relocate("", "console:8090"))
	wantNoViolation(t, running["nats"])

	running["nats"].Kill()
	running["worker"].Await("be unhealthy without NATS", func() error {
		if err := services["worker"].health(runner, "worker")(); err == nil || !strings.Contains(err.Error(), "503") {
			return errors.Join(errors.New("the check does not report 503"), err)
		}
		return nil
	})
	if err := services["console"].health(runner, "console")(); err != nil {
		t.Errorf("without NATS the console is unhealthy, which would end its game nights: %v", err)
	}
}

// The tests run the version in go.mod, so the images must be of that one too.
func TestImagesHaveTheTestedNATS(t *testing.T) {
	t.Parallel()
	version := rig.Start(t, rig.Cmd{Path: rig.NATSServer(t), Args: []string{"--version"}}).Succeed(waitLimit)
	image := "image: nats:" + strings.TrimSpace(strings.TrimPrefix(version, "nats-server: v")) + "-alpine\n"
	for _, file := range []string{"docker-compose.yml", "deploy/k8s/base/nats.yaml"} {
		if !strings.Contains(source(t, file), image) {
			t.Errorf("%s lacks %q", file, image)
		}
	}
}
