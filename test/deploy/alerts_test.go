package deploy

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"github.com/tirada/tirada/internal/testutil/rig"
)

const (
	alertsFile     = "deploy/prometheus/alerts.yaml"
	alertTestsFile = "deploy/prometheus/alerts_test.yaml"
)

type alertRule struct{ Alert, Expr string }

func loadRules(t *testing.T) (rules []alertRule) {
	t.Helper()
	var file struct{ Groups []struct{ Rules []alertRule } }
	must(t, yaml.Unmarshal([]byte(source(t, alertsFile)), &file))
	for _, group := range file.Groups {
		rules = append(rules, group.Rules...)
	}
	if len(rules) == 0 {
		t.Fatalf("%s has no rules", alertsFile)
	}
	return rules
}

func TestPromtoolShowsEachAlertFiringAndSilent(t *testing.T) {
	t.Parallel()
	var file struct {
		Tests []struct {
			Checks []struct {
				Alert    string `yaml:"alertname"`
				Expected []any  `yaml:"exp_alerts"`
			} `yaml:"alert_rule_test"`
		}
	}
	must(t, yaml.Unmarshal([]byte(source(t, alertTestsFile)), &file))
	fires, isSilent := map[string]bool{}, map[string]bool{}
	for _, test := range file.Tests {
		for _, check := range test.Checks {
			if len(check.Expected) > 0 {
				fires[check.Alert] = true
			} else {
				isSilent[check.Alert] = true
			}
		}
	}
	for _, rule := range loadRules(t) {
		if !fires[rule.Alert] || !isSilent[rule.Alert] {
			t.Errorf("%s must show %s both firing and silent", alertTestsFile, rule.Alert)
		}
	}
	tool(t, "promtool", "check", "rules", "--lint-fatal", alertsFile).Succeed(waitLimit)
	tool(t, "promtool", "test", "rules", alertTestsFile).Succeed(waitLimit)
}

// seriesName matches a metric with its labels, in the form that /metrics has too.
var seriesName = regexp.MustCompile(`tirada_\w+(\{[^}]*\})?`)

// The programs have done no work, since an alert on an increase needs its series from the start.
func TestAlertsNameOnlyMetricsThatAreServed(t *testing.T) {
	t.Parallel()
	url := rig.StartNATS(t, "").URL
	var served []string
	for _, role := range []string{"collector", "worker"} {
		address := rig.FreeAddress(t)
		rig.Start(t, rig.Cmd{
			Path: rig.Command(t, role), Args: []string{"--nats", url, "--listen", address},
			Ready: rig.Answers(fmt.Sprintf("http://%s/readyz", address), nil),
		})
		metrics, err := rig.Fetch(fmt.Sprintf("http://%s/metrics", address), nil)
		must(t, err)
		for line := range strings.Lines(string(metrics)) {
			series, _, _ := strings.Cut(line, " ")
			name, _, _ := strings.Cut(series, "{")
			served = append(served, series, name)
		}
	}
	for _, rule := range loadRules(t) {
		named := seriesName.FindAllString(rule.Expr, -1)
		if len(named) == 0 {
			t.Errorf("%s names no metric of Tirada", rule.Alert)
		}
		for _, series := range named {
			if !slices.Contains(served, series) {
				t.Errorf("%s needs %s, which no program serves", rule.Alert, series)
			}
		}
	}
}
