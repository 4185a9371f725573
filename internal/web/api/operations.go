package api

import (
	"context"
	"net/http"

	"github.com/tirada/tirada/internal/pipeline/wire"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/registry"
	"github.com/tirada/tirada/internal/web/guard"
	"github.com/tirada/tirada/internal/web/reply"
	"github.com/tirada/tirada/pkg/jobs"
)

func (s *server) operationsRoutes() {
	register(s, operation{route: "GET /operations", id: "show-operations", summary: "Show the workers, the waiting jobs and the running orders"}, s.overview)
	register(s, operation{route: "GET /registries", id: "list-registries", summary: "List the named registries"}, s.listRegistries)
	register(s, operation{route: "POST /registries/{registry}/check", id: "check-registry", summary: "Compare a registry with the files of its orders", load: guard.Work}, s.checkRegistry)
}

func (s *server) overview(ctx context.Context, _ *struct{}) (*body[wire.Overview], error) {
	overview, err := s.Overview(ctx)
	if err != nil {
		return nil, reply.Refuse(http.StatusServiceUnavailable, "%w", err)
	}
	return answer(overview, nil)
}

// A RegistryList is the named registries.
type RegistryList struct {
	Registries []registry.Summary `json:"registries" nullable:"false"`
}

func (s *server) listRegistries(ctx context.Context, _ *struct{}) (*body[RegistryList], error) {
	registries, err := s.ListRegistries(ctx)
	return answer(RegistryList{append([]registry.Summary{}, registries...)}, err)
}

type registryPath struct {
	Registry jobs.Name `path:"registry"`
}

// A RegistryCheck is what comparing a registry with its orders found.
type RegistryCheck struct {
	Sound    bool      `json:"sound"`
	Faults   []string  `json:"faults" nullable:"false"`
	Warnings []Message `json:"warnings" nullable:"false"`
	Orders   int       `json:"orders"`
	Files    int       `json:"files" doc:"The data files that were compared with the registry."`
}

func (s *server) checkRegistry(ctx context.Context, in *registryPath) (*body[RegistryCheck], error) {
	report, err := s.CheckNamedRegistry(ctx, in.Registry)
	return answer(RegistryCheck{len(report.Faults) == 0, problem.Plain.DescribeAll(report.Faults), messagesOf(report.Warnings), report.Orders, report.Compared}, err)
}
