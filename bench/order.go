//go:build unix

package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/tirada/tirada/pkg/jobs"
)

const orderName = "bench"

func (l lab) orderDir() string { return filepath.Join(l.out(), orderName) }

// A command is a producer with the arguments of one order.
type command struct {
	producer string
	args     []string
}

func (l lab) producer(args ...string) command { return command{l.program("producer"), args} }

func (l lab) bingo(series int, flags ...string) command {
	return l.producer(append([]string{"bingo", "--seed", orderName, "--series", strconv.Itoa(series)}, flags...)...)
}

// place runs a whole command into an empty folder.
func (l lab) place(ctx context.Context, c command) (cost, error) {
	if err := l.clear(); err != nil {
		return cost{}, err
	}
	_, took, err := l.run(ctx, c.producer, slices.Concat(c.args, []string{"--order", orderName, "--out", l.out()})...)
	return took, err
}

// placeInTurn runs two commands by turns, so that a change in the machine's speed
// meets both, and returns their median costs. It calls after with each order stored.
func (l lab) placeInTurn(ctx context.Context, first, second command, after func() error) (_, _ cost, _ error) {
	var costs [2][]cost
	for range l.runs {
		for i, c := range []command{first, second} {
			took, err := l.place(ctx, c)
			if err == nil && after != nil {
				err = after()
			}
			if err != nil {
				return cost{}, cost{}, err
			}
			costs[i] = append(costs[i], took)
		}
	}
	return medianCost(costs[0]), medianCost(costs[1]), nil
}

func medianCost(costs []cost) cost {
	var wall, cpu []time.Duration
	var peak []float64
	for _, c := range costs {
		wall, cpu, peak = append(wall, c.wall), append(cpu, c.cpu), append(peak, c.peakMiB)
	}
	return cost{median(wall), median(cpu), median(peak)}
}

func readManifest(dir string) (manifest jobs.Manifest, _ error) {
	data, err := os.ReadFile(filepath.Join(dir, jobs.ManifestFile))
	if err == nil {
		err = json.Unmarshal(data, &manifest)
	}
	return manifest, err
}

// sameData holds the SHA-256 of each data file of the first order that it checks.
type sameData map[string]string

// check fails unless the order in dir has every one of those files, unchanged. It
// may have more, as a newer sweep has outliers.csv.
func (want sameData) check(dir string) error {
	got, err := hashDataFiles(dir)
	if err != nil {
		return err
	}
	if len(got) == 0 {
		return fmt.Errorf("%s has no data files to compare", dir)
	}
	if len(want) == 0 {
		maps.Copy(want, got)
	}
	for _, path := range slices.Sorted(maps.Keys(want)) {
		if got[path] != want[path] {
			return fmt.Errorf("%s is missing, or differs from the one that the release made from the same seed", path)
		}
	}
	return nil
}

// hashDataFiles leaves out PDFs, whose bytes may change between releases, and
// order.json, which holds the date.
func hashDataFiles(dir string) (map[string]string, error) {
	manifest, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	digests := make(map[string]string)
	for _, file := range manifest.Files {
		if filepath.Ext(file.Path) != ".pdf" && file.Path != jobs.OrderFile {
			if digests[file.Path], err = hashFile(filepath.Join(dir, file.Path)); err != nil {
				return nil, err
			}
		}
	}
	return digests, nil
}

// junitTimestamp is when a sweep was ordered.
var junitTimestamp = regexp.MustCompile(` timestamp="[^"]*"`)

// hashFile streams, because a child's peak memory starts from that of this process.
func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	if filepath.Ext(path) == ".xml" {
		text, err := io.ReadAll(file)
		hash.Write(junitTimestamp.ReplaceAll(text, nil))
		return string(hash.Sum(nil)), err
	}
	_, err = io.Copy(hash, file)
	return string(hash.Sum(nil)), err
}
