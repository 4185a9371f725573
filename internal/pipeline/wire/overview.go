package wire

import "time"

// An Overview is how the whole pipeline stands. The collector gives it from memory.
type Overview struct {
	// Running has every running order, the latest first. Queued counts those of them
	// that wait for a place among the active ones.
	Running []Status `json:"running"`
	Queued  int      `json:"queued"`
	// JobsWaiting have reached no worker yet, and JobsTaken are not yet done.
	JobsWaiting int `json:"jobs_waiting"`
	JobsTaken   int `json:"jobs_taken"`
	// Workers leaves out those of release 1ceef3d, which do not report.
	Workers []WorkerReport `json:"workers"`
	// Blocker is what holds every order up, or empty.
	Blocker string `json:"blocker"`
}

// A WorkerReport is what a worker says of itself. Nothing but an [Overview] depends on it.
type WorkerReport struct {
	// ID tells apart the workers of one host.
	ID      string `json:"id"`
	Host    string `json:"host"`
	Version string `json:"version"`
	// Slots is how many jobs it can run at once, and Busy how many it is running.
	Slots int `json:"slots"`
	Busy  int `json:"busy"`
}

// ReportPeriod is the time between two reports of a worker.
const ReportPeriod = 3 * time.Second
