package levels

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/tirada/tirada/internal/kinds/levels/box"
	"github.com/tirada/tirada/internal/kinds/levels/pack"
	"github.com/tirada/tirada/internal/kinds/levels/planfile"
	"github.com/tirada/tirada/internal/kinds/levels/skeletonfile"
	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/problem"
	"github.com/tirada/tirada/pkg/engine/mahjong"
	"github.com/tirada/tirada/pkg/jobs"
	"github.com/tirada/tirada/pkg/render/report"
)

// A drafter turns options and the files that they name into an order's parameters
// and inputs. It sets extended if an input needs engine 2.
type drafter struct {
	parameters
	files    fs.FS
	inputs   jobs.Inputs
	warnings problem.Warnings

	pack      pack.Pack
	skeletons []*mahjong.Skeleton
	targets   planfile.Plan
	// swept are the levels of the order, which are those of Range if it is given.
	swept options.Ranges
}

var defaultRange = options.Ranges{{First: 1, Last: 1500}}

func (d *drafter) read(o LevelOptions) error {
	d.inputs, d.Box = jobs.Inputs{}, *cmp.Or(o.Box, new(box.Size))
	if o.Units != pack.Halves {
		d.Units = o.Units
	}
	if err := o.checkPaths(); err != nil {
		return err
	}
	for _, step := range []func(LevelOptions) error{d.readPack, d.chooseGame, d.readLayouts, d.readPlan, d.chooseLevels, d.checkPlan} {
		if err := step(o); err != nil {
			return err
		}
	}
	return nil
}

// checkPaths refuses an empty path, as from a script's unset variable, which must
// not give a sweep of other levels.
func (o LevelOptions) checkPaths() error {
	switch {
	case len(o.Pack) > 0 && len(o.Layouts) > 0:
		return errPackAndLayouts
	case slices.Contains(o.Pack, ""):
		return problem.Invalid("pack", "the name is empty; give a file or a folder")
	case slices.Contains(o.Layouts, ""):
		return problem.Invalid("layouts", "the name is empty; give a file or a folder")
	case o.Plan != nil && *o.Plan == "":
		return problem.Invalid("plan", "the name is empty; give a file")
	}
	return nil
}

func (d *drafter) readPack(o LevelOptions) (err error) {
	if len(o.Pack) == 0 {
		return nil
	}
	d.pack, err = pack.Read(d.files, d.Units, o.Pack...)
	d.inputs[packInput], d.warnings, d.extended = []byte(d.pack.Text), append(d.warnings, d.pack.Warnings...), !d.pack.Plain
	return problem.About("pack", err)
}

func (d *drafter) chooseGame(o LevelOptions) (err error) {
	if d.Rules, err = o.Rules(d.pack.Rules, &d.warnings); err != nil {
		return err
	}
	if other, evidence := d.pack.OtherMatch(d.match()); other != 0 && o.Match == nil && !d.Redeal.isZero() {
		return problem.Invalid("redeal", "%s, so a new deal may be for the wrong game; use {match} %d, or {match} %d if you mean to change it", evidence, other, d.match())
	}
	warnOfOtherMatch(d.pack, d.Rules, &d.warnings)
	recorded := playerOf(d.pack)
	player := *cmp.Or(o.Player, &recorded)
	if player != mahjong.Casual {
		d.Player = player
	}
	switch {
	case o.Player == nil && len(d.pack.Players) > 1:
		d.warnings.Add("player", "", "the pack has win rates of both players, and this sweep's are the careful player's; choose with {player}")
	case player != recorded && recorded == mahjong.Careful:
		d.warnings.Add("player", "", "the pack's win rates are the careful player's; as {player} asks, this sweep's are the %s player's", player)
	case o.Player != nil && player == mahjong.Careful && !d.Rules.PlayersDiffer():
		d.warnings.Add("player", "", "under these rules the careful player can see no more than the casual one, so the two win equally often")
	}
	return asFieldError(player.Validate())
}

// playerOf returns the player of a sweep that names none.
func playerOf(p pack.Pack) mahjong.Player {
	if slices.Contains(p.Players, mahjong.Careful) {
		return mahjong.Careful
	}
	return mahjong.Casual
}

func (d *drafter) readLayouts(o LevelOptions) error {
	if len(o.Layouts) == 0 {
		return nil
	}
	skeletons, warnings, err := skeletonfile.ReadAll(d.files, o.Layouts, d.Rules)
	if d.skeletons, d.warnings = skeletons, append(d.warnings, warnings...); err != nil {
		return problem.About("layouts", err)
	}
	d.inputs[skeletonsInput], err = encodeSkeletons(skeletons)
	return err
}

func (d *drafter) readPlan(o LevelOptions) error {
	if o.Plan == nil {
		return nil
	}
	targets, warnings, err := planfile.Read(d.files, *o.Plan)
	if d.targets, d.warnings, d.extended = targets, append(d.warnings, warnings...), true; err != nil {
		return problem.About("plan", err)
	}
	d.inputs[planInput], err = targets.Encode()
	return err
}

func (d *drafter) chooseLevels(o LevelOptions) error {
	switch held := numbersIn(d.pack); {
	case len(o.Pack) > 0 && d.Range == nil:
		if skipped := (options.Ranges{held.Span()}).Without(held); skipped != nil {
			d.warnings.Add("pack", "", "it skips some level numbers, the first being %v; give {range} to have missing levels fail", skipped[0])
		}
		d.swept = held
		return nil
	case len(o.Pack) > 0:
		d.Gaps = d.Range.Without(held) != nil
	case d.Range == nil && o.Plan != nil:
		d.Range = options.Ranges{d.targets.Levels().Span()}
	case d.Range == nil:
		d.Range = defaultRange
	}
	d.swept = d.Range
	return nil
}

// checkPlan finds now, while each row still has its place in the file, what the
// stored plan would be refused for.
func (d *drafter) checkPlan(o LevelOptions) error {
	if o.Plan != nil {
		if err := d.targets.Check(d.swept, d.match()); err != nil {
			return problem.About("plan", err)
		}
	}
	if len(o.Pack) > 0 {
		return nil
	}
	g, err := newGenerated(levelSpec{parameters: d.parameters, targets: d.targets}, d.skeletons)
	if err != nil {
		return err
	}
	measured := map[*mahjong.Skeleton]bool{}
	for _, number := range g.swept {
		target := g.targetOf(number)
		skeletons, err := g.skeletonsFor(target)
		if err != nil {
			return err
		}
		for _, s := range skeletons {
			if o.Box != nil && !measured[s] {
				measured[s] = true
				d.warnIfOutsideBox(s, target.Place)
			}
		}
	}
	if o.Box != nil && g.hasLayouts && !d.targets.NamesSkeletons() {
		return problem.Invalid("box", "{box} makes a skeleton for each level, so {layouts} would have no effect; use one of the two")
	}
	return nil
}

func (d *drafter) warnIfOutsideBox(s *mahjong.Skeleton, place string) {
	if size := box.Around(s); !d.Box.Holds(size) {
		d.warnings.Add("plan", place, "the skeleton %.80q needs a box of %v, and is used although {box} is %v; name a smaller one, or leave the cell empty", s.Name(), size, d.Box)
	}
}

// warnOfIdleOptions tells of what was given and will not be used.
func (d *drafter) warnOfIdleOptions() {
	_, fromPack := d.inputs[packInput]
	_, hasPlan := d.inputs[planInput]
	if unswept := d.targets.Levels().Without(d.swept); unswept != nil {
		d.warnings.Add("plan", "", "it has targets for levels that are not swept: %.80s", unswept)
	}
	if fromPack && d.targets.ShapesLevels() {
		d.warnings.Add("plan", "", "{pack} brings its own boards, so the plan's skeleton, tiles and symbols are not used")
	}
	if !fromPack && d.Units != "" && d.PackFormat == "" {
		d.warnings.Add("units", "", "it applies to {pack} and to {pack-format} objects; pack.jsonl is always in half tiles")
	}
	if fromPack && !hasPlan && (d.failsOn(report.OffTarget) || d.Redeal.OffTarget) && !slices.ContainsFunc(d.pack.Entries, hasTarget) {
		d.warnings.Add("plan", "", "no level of the pack has a target, so none can be off target; give {plan}")
	}
}

func hasTarget(entry pack.Entry) bool {
	level, _ := entry.Level() // A level that cannot be read may have a target all the same.
	return level.Target > 0
}
