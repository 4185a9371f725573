package app

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/tirada/tirada/internal/bundle"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/internal/userfile"
	"github.com/tirada/tirada/internal/userfile/orderyaml"
	"github.com/tirada/tirada/pkg/jobs"
)

// A Saved is a file for a user to keep.
type Saved struct {
	Name string
	Data []byte
}

// savedFolder holds the files of a saved order, so that none is taken for the order file,
// for the checksums or for an order's name.
const savedFolder = "files"

// SaveRequest returns a request as an order file, NAME.yaml, or with its files as NAME.zip.
// With no name, that of its kind serves. It refuses a request that does not draft.
func (a App) SaveRequest(ctx context.Context, name jobs.Name, request Request) (Saved, error) {
	draft, err := a.Draft(ctx, request)
	if err != nil {
		return Saved{}, err
	}
	name = cmp.Or(name, jobs.Name(request.Kind))
	if err := name.Validate(); err != nil {
		return Saved{}, problem.BadInput(problem.In("order", err))
	}
	file, err := a.orderFileOf(request)
	if err == nil && !a.draftsTheSame(ctx, file, draft) {
		file, err = a.recalledOrderFile(ctx, request, draft)
	}
	if err != nil {
		return Saved{}, problem.BadInput(err)
	}
	return file.save(ctx, name, a.Notation)
}

// An orderFile is a request whose files have names that any disk takes.
type orderFile struct {
	Request
	entries []orderyaml.Entry
	// renamed says that the name of a file had to change.
	renamed bool
}

// orderFileOf spells each value in the usual way, and leaves out defaults and unused files.
func (a App) orderFileOf(request Request) (orderFile, error) {
	set, common, err := a.optionsOf(request)
	if err != nil {
		return orderFile{}, err
	}
	file := orderFile{Request: NewRequest(request.Kind)}
	file.Warnings = request.Warnings
	fields := fieldsOf(set, common)
	for _, field := range fields {
		texts := field.Texts()
		for i, text := range texts {
			if namesOrder := field.MayNameOrder && jobs.Name(text).Validate() == nil; field.Type == options.Path && text != "" && !namesOrder {
				if texts[i], err = file.copyFrom(request.Files, text); err != nil {
					return orderFile{}, problem.In(field.Name, err)
				}
			}
		}
		if len(texts) > 0 {
			file.Values[field.Name] = texts
			file.entries = append(file.entries, orderyaml.Entry{Key: string(field.Name), Values: texts, IsList: field.IsList})
		}
	}
	// The command line refuses a file that sets nothing.
	if i := slices.IndexFunc(fields, func(f options.Field) bool { return f.Default != "" }); len(file.entries) == 0 && i >= 0 {
		file.entries = []orderyaml.Entry{{Key: string(fields[i].Name), Values: []string{fields[i].Default}}}
	}
	return file, nil
}

// copyFrom takes a file, or all of a folder, and returns its new path.
func (f *orderFile) copyFrom(files fstest.MapFS, root string) (string, error) {
	moved := func(from string) string {
		parts := strings.Split(from, "/")
		for i, part := range parts {
			if parts[i] = userfile.PortableName(part); parts[i] != part {
				f.renamed = true
			}
		}
		return path.Join(savedFolder, path.Join(parts...))
	}
	return moved(root), fs.WalkDir(files, root, func(from string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			f.Files[moved(from)] = files[from]
		}
		return err
	})
}

// draftsTheSame is false where a file's name mattered, as that of a word list is its title.
func (a App) draftsTheSame(ctx context.Context, file orderFile, want Draft) bool {
	if !file.renamed {
		return true
	}
	got, err := a.Draft(ctx, file.Request)
	return err == nil && firstDifference(want.Order(), got.Order(), nil) == ""
}

// recalledOrderFile has the kind write the files afresh, so that their names do not matter.
func (a App) recalledOrderFile(ctx context.Context, request Request, draft Draft) (orderFile, error) {
	if recalled, _, err := a.recall(ctx, draft.Order(), draft.submission.Inputs); err == nil {
		recalled.Warnings = request.Warnings
		for _, field := range options.Fields(new(CommonOptions)) {
			recalled.Values[field.Name] = request.Values[field.Name]
		}
		if file, err := a.orderFileOf(recalled); err == nil && a.draftsTheSame(ctx, file, draft) {
			return file, nil
		}
	}
	return orderFile{}, problem.Errorf("a file's name has a sign that some disks refuse, and the order depends on that name; rename the file, with letters and digits")
}

func (f orderFile) save(ctx context.Context, name jobs.Name, notation problem.Notation) (Saved, error) {
	yamlName := string(name) + ".yaml"
	comment := []string{"An order for Tirada. To place it:", fmt.Sprintf("  producer %s %s %s", f.Kind, notation.Name("file"), yamlName)}
	for _, warning := range f.Warnings {
		comment = append(comment, warning.String())
	}
	text, err := orderyaml.Write(strings.Join(comment, "\n\n"), f.entries)
	if err != nil || len(f.Files) == 0 {
		return Saved{yamlName, text}, problem.BadInput(err)
	}
	all := bundle.Bundle{Files: []bundle.File{bundle.Bytes(yamlName, text)}, Date: time.Now()}
	for _, path := range slices.Sorted(maps.Keys(f.Files)) {
		all.Files = append(all.Files, bundle.Bytes(path, f.Files[path].Data))
	}
	var archive bytes.Buffer
	_, err = all.WriteZip(ctx, &archive)
	return Saved{string(name) + ".zip", archive.Bytes()}, err
}
