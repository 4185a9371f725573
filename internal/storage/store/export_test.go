package store

import "time"

// OpenWithStallLimit opens a bucket that gives up on a silent server after stall.
func OpenWithStallLimit(cfg Config, stall time.Duration) (Store, error) {
	return openBucket(cfg.Location, cfg.S3, stall)
}
