package producercmd

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/rs/zerolog"
	"github.com/schollz/progressbar/v3"

	"github.com/tirada/tirada/internal/app"
	"github.com/tirada/tirada/internal/cli"
	"github.com/tirada/tirada/internal/pipeline/wire"
)

// logPeriod is how often progress is logged where there is no terminal.
const logPeriod = 5 * time.Second

// follow waits for an order to end, with a bar on a terminal and with log lines
// elsewhere. In both it tells what holds the order up.
func follow(ctx context.Context, pipeline *app.Pipeline, status wire.Status, terminal io.Writer) (wire.Status, error) {
	log := zerolog.Ctx(ctx).With().Str("order", string(status.Order)).Logger()
	log.Info().Str("files", status.Location).Msg("following the order")
	show := logProgress(log)
	if cli.IsTerminal(terminal) {
		bar := newBar(terminal)
		defer bar.Clear() //nolint:errcheck // A bar that cannot be drawn costs nothing.
		show = func(status wire.Status) { draw(bar, status) }
	}
	blocker := ""
	blockerLog := log.Sample(&zerolog.BurstSampler{Burst: 1, Period: logPeriod})
	return pipeline.Follow(ctx, status, func(status wire.Status) {
		if status.LastError != "" && status.LastError != blocker {
			if event := blockerLog.Warn(); event.Enabled() {
				blocker = status.LastError
				event.Str("error", blocker).Msg("the order is held up")
			}
		}
		show(status)
	})
}

func logProgress(log zerolog.Logger) func(wire.Status) {
	last := time.Now()
	return func(status wire.Status) {
		if time.Since(last) >= logPeriod {
			last = time.Now()
			log.Info().Int("done", status.Done).Int("count", status.Count).Int("rate", int(status.Rate)).
				Int("seconds_left", int(status.SecondsLeft)).Msg("progress")
		}
	}
}

// newBar leaves rate and time to the collector, which knows what a resumed order
// had done before.
func newBar(terminal io.Writer) *progressbar.ProgressBar {
	return progressbar.NewOptions(1,
		progressbar.OptionSetWriter(terminal), progressbar.OptionSetWidth(20), progressbar.OptionUseANSICodes(true),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false), progressbar.OptionShowDescriptionAtLineEnd())
}

func draw(bar *progressbar.ProgressBar, status wire.Status) {
	text := progress(status)
	if status.Rate > 0 {
		text += fmt.Sprintf(", %s, %s left", rate(status), timeLeft(status))
	}
	// The last step is the finishing job, so the bar is never full while it shows.
	bar.ChangeMax(status.Count + 1)
	bar.Describe(text)
	_ = bar.Set(status.Done) // A bar that cannot be drawn costs nothing.
}
