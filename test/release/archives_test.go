package release

import (
	"archive/zip"
	"debug/buildinfo"
	"flag"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

var built = flag.String("dist", "", "test the archives that GoReleaser has left in this `folder`, and build none")

func TestArchives(t *testing.T) {
	dist := *built
	if dist == "" {
		clone := cloneCheckout(t)
		tool(t, clone, nil, "goreleaser", "release", "--snapshot", "--timeout", patience.String())
		dist = filepath.Join(clone, "dist")
	}
	version := gjson.Get(readFile(t, filepath.Join(dist, "metadata.json")), "version").String()
	if sums := tool(t, dist, nil, "sha256sum", "--check", "SHA256SUMS"); strings.Count(sums, ": OK") != 6 {
		t.Errorf("want the checksums of six archives, got:\n%s", sums)
	}
	for system, name := range map[string]string{"linux": "linux", "darwin": "macos", "windows": "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			t.Run(name+"_"+arch, func(t *testing.T) {
				dir := unpack(t, dist, strings.Join([]string{"tirada", version, name, arch}, "_"), system)
				checkPrograms(t, dir, system, arch)
				checkManual(t, os.DirFS(dir))
				if system == runtime.GOOS && arch == runtime.GOARCH {
					useInstalled(t, dir, filepath.Join(dir, "examples"), "v"+version)
				}
			})
		}
	}
}

// unpack returns the one folder that an archive holds.
func unpack(t *testing.T, dist, name, system string) string {
	dir := t.TempDir()
	if system == "windows" {
		archive, err := zip.OpenReader(filepath.Join(dist, name+".zip"))
		must(t, err)
		defer archive.Close()
		must(t, os.CopyFS(dir, archive))
	} else {
		tool(t, dist, nil, "tar", "-xzf", name+".tar.gz", "-C", dir)
	}
	return filepath.Join(dir, name)
}

// checkPrograms reads how each program was built, and looks for the licence of every
// module in it.
func checkPrograms(t *testing.T, dir, system, arch string) {
	licences := readFile(t, filepath.Join(dir, "THIRD-PARTY-LICENSES"))
	for _, program := range programs {
		if system == "windows" {
			program += ".exe"
		}
		info, err := buildinfo.ReadFile(filepath.Join(dir, program))
		must(t, err)
		for key, value := range map[string]string{"GOOS": system, "GOARCH": arch, "CGO_ENABLED": "0", "-trimpath": "true"} {
			if !slices.Contains(info.Settings, debug.BuildSetting{Key: key, Value: value}) {
				t.Errorf("%s was not built with %s=%s", program, key, value)
			}
		}
		for _, dependency := range info.Deps {
			if !strings.Contains(licences, "\n"+dependency.Path+" "+dependency.Version+": ") {
				t.Errorf("%s holds %s, whose licence is missing", program, dependency.Path)
			}
		}
	}
}

// linkToFile matches a link that is no URL, and a picture in HTML.
var linkToFile = regexp.MustCompile(`(?:\]\(|src=")([\w./-]+)[#)"]`)

// checkManual follows the manual's links, but for those into the source.
func checkManual(t *testing.T, archive fs.FS) {
	pages, err := fs.Glob(archive, "docs/*.md")
	must(t, err)
	for _, page := range append(pages, "README.md") {
		text, err := fs.ReadFile(archive, page)
		must(t, err)
		for _, link := range linkToFile.FindAllStringSubmatch(string(text), -1) {
			target := path.Join(path.Dir(page), link[1])
			if _, err := fs.Stat(archive, target); err != nil && path.Ext(target) != ".go" {
				t.Errorf("%s links to %s, which the archive lacks", page, target)
			}
		}
	}
}
