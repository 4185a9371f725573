package jobs_test

import (
	"errors"
	"fmt"

	"github.com/tirada/tirada/pkg/jobs"
)

func ExampleSplit() {
	for i, size := range jobs.Split(2500, 1000) {
		fmt.Println(jobs.BatchFile(i+1, "csv"), size)
	}
	// Output:
	// batch-000001.csv 1000
	// batch-000002.csv 1000
	// batch-000003.csv 500
}

func ExampleParameters() {
	type raffle struct {
		Tickets int `json:"tickets"`
	}
	for _, stored := range []string{`{"tickets":100}`, `{"tickets":100,"gilded":true}`} {
		fmt.Println(jobs.Parameters[raffle](jobs.Order{Name: "fair", Parameters: []byte(stored)}))
	}
	// Output:
	// {100} <nil>
	// {100} parameters of order fair: unknown parameter "gilded"
}

func ExampleFinal() {
	err := fmt.Errorf("batch 7: %w", jobs.Final(errors.New("the words do not fit")))
	fmt.Println(jobs.IsFinal(err), err)
	// Output: true batch 7: the words do not fit
}

func ExampleName_Validate() {
	for _, name := range []jobs.Name{"spring-2027", "../spring", "_states", "spring\n"} {
		fmt.Println(name.Validate() == nil)
	}
	// Output:
	// true
	// false
	// false
	// false
}
