package store

import "time"

// OpenWithStallLimit opens a bucket that gives up on a silent server after stall.
func OpenWithStallLimit(cfg Config, stall time.Duration) (Store, error) {
	return openBucket(cfg.Location, cfg.S3, stall)
}

// OpenReserving opens a folder that refuses a name as Windows does.
func OpenReserving(root, reserved string) Store {
	return &folder{root: root, isLocal: func(name string) bool { return name != reserved }}
}
