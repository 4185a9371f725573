package store

import "time"

// OpenImpatient opens a bucket that gives up on a silent server after stall.
func OpenImpatient(cfg Config, stall time.Duration) (Store, error) {
	return openBucket(cfg.Location, cfg.S3, stall)
}
