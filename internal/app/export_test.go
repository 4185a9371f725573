package app_test

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/storage/store"
	"github.com/tirada/tirada/internal/testutil/pdftest"
	"github.com/tirada/tirada/internal/testutil/rig"
	"github.com/tirada/tirada/pkg/jobs"
)

// released holds an order of each kind, as release 1ceef3d stored them.
const released = "../../test/compat/testdata/format1"

func zipOf(t *testing.T, a app.App, location string, audience app.Audience) ([]byte, error) {
	order, err := a.OpenOrder(t.Context(), location)
	if err != nil {
		return nil, err
	}
	export, err := a.Export(t.Context(), order, audience)
	if err != nil {
		return nil, err
	}
	var archive bytes.Buffer
	_, err = export.WriteZip(t.Context(), &archive)
	return archive.Bytes(), err
}

// exported returns the files of an export, and the folder that they are unpacked in.
func exported(t *testing.T, location string, audience app.Audience) (files map[string][]byte, folder string) {
	t.Helper()
	data, err := zipOf(t, tirada, location, audience)
	must(t, err)
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	must(t, err)
	files, folder = map[string][]byte{}, filepath.Join(t.TempDir(), "unpacked")
	for _, file := range archive.File {
		files[file.Name], err = fs.ReadFile(archive, file.Name)
		must(t, err)
	}
	must(t, os.CopyFS(folder, archive))
	return files, folder
}

func namesOf(files map[string][]byte) string {
	return strings.Join(slices.Sorted(maps.Keys(files)), " ")
}

// inflated returns a file followed by every zlib stream that starts anywhere in it.
func inflated(file []byte) []byte {
	all := slices.Clone(file)
	for at, first := range file {
		if first != 0x78 {
			continue
		}
		if stream, err := zlib.NewReader(bytes.NewReader(file[at:])); err == nil {
			data, _ := io.ReadAll(stream) // Most are no streams, and end early.
			all = append(all, data...)
		}
	}
	return all
}

// secretsIn returns the files that hold one of the secrets, in any way that Tirada
// writes text.
func secretsIn(files map[string][]byte, secrets ...string) (names []string) {
	for name, file := range files {
		all := string(inflated(file))
		for _, secret := range secrets {
			wide := "\x00" + strings.Join(strings.Split(secret, ""), "\x00")
			for _, form := range []string{secret, wide, pdftest.Encoded(secret), fmt.Sprintf("%x", secret), fmt.Sprintf("%x", wide), fmt.Sprintf("%X", wide)} {
				if strings.Contains(all, form) && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	return slices.Sorted(slices.Values(names))
}

func TestThePressGetsNoSeedAndNoCardData(t *testing.T) {
	t.Parallel()
	_, status := complete(t, "bingo", "series=2", "batch=1", "logo=logo.png", "barcode=true")
	all, _ := exported(t, status.Location, app.ForAll)
	var order jobs.Order
	must(t, json.Unmarshal(all[jobs.OrderFile], &order))
	squares := strings.SplitN(strings.Split(string(all["batch-000001.csv"]), "\n")[1], ",", 4)[3]

	press, _ := exported(t, status.Location, app.ForPress)
	if got := namesOf(press); got != "SHA256SUMS batch-000001.pdf batch-000002.pdf packing.pdf" {
		t.Errorf("the press gets %s", got)
	}
	if found := secretsIn(press, string(order.Seed), squares); found != nil {
		t.Errorf("%v give secrets away", found)
	}
	// The search finds them where they are, also in a page of a PDF.
	sweep, _ := exported(t, released+"/sweep", app.ForAll)
	if found := secretsIn(all, string(order.Seed), squares); !slices.Equal(found, []string{"batch-000001.csv", "cards.csv", "order.json"}) {
		t.Errorf("the whole order has secrets in %v", found)
	}
	if found := secretsIn(sweep, "format 1"); !slices.Contains(found, "report.pdf") {
		t.Errorf("a sweep has its seed only in %v", found)
	}
}

func TestReleasedOrdersExportWholeAndAuditClean(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"books", "strip", "sweep", "words"} {
		files, folder := exported(t, released+"/"+name, app.ForAll)
		stored, err := os.ReadDir(released + "/" + name)
		must(t, err)
		for _, file := range stored {
			if want, _ := os.ReadFile(filepath.Join(released, name, file.Name())); !bytes.Equal(files[file.Name()], want) {
				t.Errorf("%s/%s differs", name, file.Name())
			}
		}
		order, err := tirada.OpenOrder(t.Context(), folder)
		must(t, err)
		if audit, err := tirada.Audit(t.Context(), orders.AllPages, order); err != nil || len(audit.Faults) > 0 {
			t.Errorf("%s: the audit gives %v and %v", name, audit.Faults, err)
		}
		// That needs the inputs, which are now inside the folder.
		if again, _ := exported(t, folder, app.ForAll); !maps.EqualFunc(again, files, bytes.Equal) {
			t.Errorf("%s: an export of the export has %s, and not %s", name, namesOf(again), namesOf(files))
		}
	}
}

func TestEachKindRefusesWhatHasNoMeaningForIt(t *testing.T) {
	t.Parallel()
	if press, _ := exported(t, released+"/words", app.ForPress); namesOf(press) != "SHA256SUMS book.pdf" || secretsIn(press, "format 1") != nil {
		t.Errorf("the press gets %s, or the seed", namesOf(press))
	}
	for name, audiences := range map[string][]app.Audience{"words": {"hall", "verifier"}, "sweep": {"press", "hall", "verifier"}, "strip": {"", "printer"}} {
		for _, audience := range audiences {
			if data, err := zipOf(t, tirada, released+"/"+name, audience); !problem.IsBadInput(err) || !strings.HasSuffix(err.Error(), " all") || data != nil {
				t.Errorf("%s for %q gives %v", name, audience, err)
			}
		}
	}
}

func TestTheVerifiersTableSaysWhatThePaperDoes(t *testing.T) {
	t.Parallel()
	_, status := complete(t, "bingo", "series=2", "colours=red,sky", "lang=es", "first-serial=5001")
	files, _ := exported(t, status.Location, app.ForVerifier)
	rows, err := csv.NewReader(bytes.NewReader(files["cards.csv"])).ReadAll()
	if must(t, err); namesOf(files) != "SHA256SUMS cards.csv" || len(rows) != 25 {
		t.Fatalf("got %s, with %d rows", namesOf(files), len(rows))
	}
	pages := pdftest.OpenFile(t, filepath.Join(status.Location, "batch-000001.pdf")).AllWords()
	for i, row := range rows[1:] {
		page := strings.ToUpper(pdftest.Join(pages[i/6]))
		for _, printed := range []string{fmt.Sprintf("%06s %06s %s", row[2], row[0], row[1]), "PARTIDA " + row[3] + " · " + row[4], strings.Join(strings.Fields(strings.Join(row[5:], " ")), " ")} {
			if !strings.Contains(page, strings.ToUpper(printed)) {
				t.Fatalf("the page of %v lacks %q: %s", row, printed, page)
			}
		}
	}
}

func TestAnExportFailsOnExactlyTheDamagedFilesThatItNeeds(t *testing.T) {
	t.Parallel()
	needs := map[string][]app.Audience{
		"order.json":       {"press", "hall", "verifier", "all"},
		"batch-000002.csv": {"hall", "verifier", "all"},
		"batch-000002.pdf": {"press", "all"},
		"packing.pdf":      {"press", "all"},
	}
	out := t.TempDir()
	must(t, os.CopyFS(out, os.DirFS(released)))
	books := filepath.Join(out, "books")
	for name, audiences := range needs {
		path := filepath.Join(books, name)
		sound, err := os.ReadFile(path)
		must(t, err)
		// Every reader takes the changed line break, so only the checksum shows it.
		changed := append(slices.Clone(sound[:len(sound)-1]), '\r')
		for damage, apply := range map[string]func() error{
			"changed": func() error { return os.WriteFile(path, changed, 0o666) },
			"missing": func() error { return os.Remove(path) },
		} {
			must(t, os.WriteFile(path, sound, 0o666))
			must(t, apply())
			for _, audience := range needs["order.json"] {
				written, err := zipOf(t, tirada, books, audience)
				if slices.Contains(audiences, audience) != (err != nil) || err != nil && !strings.Contains(err.Error(), name) {
					t.Errorf("%s is %s, and %s gives %v", name, damage, audience, err)
				}
				if err != nil && damage == "missing" && written != nil {
					t.Errorf("%s is missing, and the stream for %s began", name, audience)
				}
			}
		}
		must(t, os.WriteFile(path, sound, 0o666))
	}
}

func TestAWrongManifestIsRefused(t *testing.T) {
	t.Parallel()
	out := t.TempDir()
	must(t, os.CopyFS(out, os.DirFS(released)))
	path := filepath.Join(out, "books", jobs.ManifestFile)
	sound, err := os.ReadFile(path)
	must(t, err)
	for want, change := range map[string]func(*jobs.Manifest){
		"missing from the manifest":  func(m *jobs.Manifest) { m.Files = m.Files[:len(m.Files)-1] },
		"not in the order's folder":  func(m *jobs.Manifest) { m.Files = append(m.Files, jobs.File{Path: "../strip/packing.pdf"}) },
		`belongs to the "bingo" ord`: func(m *jobs.Manifest) { m.Order = "strip" },
		"names two":                  func(m *jobs.Manifest) { m.Files = append(m.Files, m.Files[len(m.Files)-1]) },
	} {
		var manifest jobs.Manifest
		must(t, json.Unmarshal(sound, &manifest))
		change(&manifest)
		data, _ := json.Marshal(manifest)
		must(t, os.WriteFile(path, data, 0o666))
		if written, err := zipOf(t, tirada, filepath.Dir(path), app.ForPress); err == nil || !strings.Contains(err.Error(), want) || len(written) > 0 {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOrdersInS3AreExportedAndListedAsInAFolder(t *testing.T) {
	ctx, server := t.Context(), rig.StartS3(t, rig.S3Options{})
	server.Setenv(t)
	inS3, location := app.App{Kinds: tirada.Kinds, S3: store.S3Options{Endpoint: server.Endpoint}}, server.Location()+"/orders"
	bucket, err := inS3.OpenStore(location)
	must(t, err)
	folder, err := tirada.OpenStore(released)
	must(t, err)
	entries, err := folder.List(ctx, ".")
	must(t, err)
	for _, entry := range entries {
		data, err := folder.Read(ctx, entry.Key)
		if must(t, err); entry.Key != "strip/manifest.json" {
			must(t, bucket.Create(ctx, entry.Key, data))
		}
	}

	want, err := zipOf(t, tirada, released+"/books", app.ForAll)
	must(t, err)
	if got, err := zipOf(t, inS3, location+"/books", app.ForAll); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes and %v, want the same %d", len(got), err, len(want))
	}
	manager, err := inS3.ManageStored(ctx, location)
	must(t, err)
	listing, err := manager.List(ctx, 1)
	if list := listing.Orders; err != nil || len(list) != 4 || list[0].Location != location+"/strip" || list[0].State != orders.Running {
		t.Errorf("the list is %+v, with the error %v", list, err)
	}
	if status, err := manager.Cancel(ctx, "strip"); err != nil || status.State != orders.Cancelled {
		t.Errorf("cancelling gives %+v and %v", status, err)
	}
}
