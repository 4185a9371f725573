// Package fleet puts real processes under the loads of a large installation:
// thousands of orders, a long history, slow storage and hundreds of workers.
//
// Each test is small and asserts only counts. With TIRADA_LONG=1 it has its full
// size, runs alone, and logs the figures of docs/performance.md.
package fleet
