package rig_test

import (
	"testing"

	"github.com/tirada/tirada/internal/testutil/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }
