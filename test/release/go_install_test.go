package release

import (
	"os"
	"path/filepath"
	"testing"
)

// TestGoInstall builds from the module's zip, which has no links and no other modules,
// and in which a replace directive is an error.
func TestGoInstall(t *testing.T) {
	const tag = "v0.999.0"
	clone, bin, modules := cloneCheckout(t), t.TempDir(), t.TempDir()
	tool(t, clone, nil, "git", "tag", tag)
	gitConfig := filepath.Join(t.TempDir(), "gitconfig")
	must(t, os.WriteFile(gitConfig, []byte(`[url "file://`+clone+"\"]\ninsteadOf = https://"+module+"\n"), 0o600))

	// Nothing is fetched from a network, and the made-up tag stays out of the user's cache.
	downloaded := filepath.Join(tool(t, clone, nil, "go", "env", "GOMODCACHE"), "cache", "download")
	tool(t, "", []string{
		"GIT_CONFIG_GLOBAL=" + gitConfig, "GIT_ALLOW_PROTOCOL=file", "GOPRIVATE=" + module, "GONOPROXY=" + module,
		"GOPROXY=file://" + downloaded, "GOSUMDB=off", "GOMODCACHE=" + modules, "GOBIN=" + bin,
		// These share the build cache with the archives.
		"GOFLAGS=-modcacherw -trimpath", "CGO_ENABLED=0",
	}, "go", "install", module+"/cmd/...@"+tag)

	useInstalled(t, bin, filepath.Join(modules, module+"@"+tag, "examples"), tag)
}
