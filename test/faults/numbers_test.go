package faults

import (
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/tirada/tirada/internal/storage/store"
)

// checkNumbersContinue checks that the racing orders follow each other with no
// overlap and no gap, whichever won each race. The audit has compared their paper
// with what their order.json says.
func (r *round) checkNumbersContinue() {
	bucket := r.bucket()
	var got, want [][2]int
	for i, location := range r.racingOrders {
		read := func(file string) []byte {
			data, err := bucket.Read(r.t.Context(), store.Key(path.Base(location)+"/"+file))
			must(r.t, err)
			return data
		}
		var order struct {
			Parameters struct {
				FirstSerial int `json:"first_serial"`
			} `json:"parameters"`
		}
		must(r.t, json.Unmarshal(read("order.json"), &order))
		firstRow := strings.Fields(string(read("batch-000001.csv")))[1]
		firstCard, err := strconv.Atoi(strings.Split(firstRow, ",")[1])
		must(r.t, err)
		got, want = append(got, [2]int{order.Parameters.FirstSerial, firstCard}), append(want, [2]int{1 + i*racerSeries, 1 + i*racerSeries*6})
	}
	slices.SortFunc(got, func(a, b [2]int) int { return a[0] - b[0] })
	if !slices.Equal(got, want) {
		r.t.Errorf("the racing orders begin at the serials and cards %v, want %v", got, want)
	}
	r.start("puzzle", "registry", "check", "--s3-endpoint", r.s3.Endpoint, r.s3.Location()+"/orders", "hall").Succeed(waitLimit)
}
