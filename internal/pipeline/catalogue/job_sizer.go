package catalogue

// A JobSizer is a [jobs.Plan] whose jobs may need much memory. A worker runs no more
// of them at once than fit in its limit.
type JobSizer interface {
	// JobBytes estimates the most that the next job of each step holds at a time, with
	// two copies of its result. It leaves out the plan itself, and the job's items.
	JobBytes() (making, rendering, finishing int)
}

// JobBytes implements [JobSizer]. The jobs of a plan that does not are taken to be small.
func (p safePlan) JobBytes() (making, rendering, finishing int) {
	if sizer, ok := p.plan.(JobSizer); ok {
		return sizer.JobBytes()
	}
	return 0, 0, 0
}
