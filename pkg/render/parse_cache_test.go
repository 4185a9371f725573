package render

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestAFileIsParsedAgainOnlyOnceItIsOldOrCrowdedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var cache parseCache[byte]
		var parsed []byte
		ask := func(files ...byte) {
			for _, file := range files {
				got, _ := cache.get([32]byte{file}, func() (byte, error) {
					parsed = append(parsed, file)
					return file, nil
				})
				if got != file {
					t.Errorf("file %d gave %d", file, got)
				}
			}
		}
		ask(1, 2, 1, 3, 4, 1, 5, 2, 1)
		time.Sleep(cachedFor + time.Second)
		ask(5)
		if want := []byte{1, 2, 3, 4, 5, 1, 5}; !slices.Equal(parsed, want) {
			t.Errorf("parsed %v, want %v", parsed, want)
		}
	})
}

func TestEqualFilesAreDecodedOnce(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 7))); err != nil {
		t.Fatal(err)
	}
	var logos [2]*Logo
	var artwork [2]*Artwork
	for i := range 2 {
		logos[i], _ = ParseLogo(bytes.Clone(file.Bytes()))
		artwork[i], _ = ParseArtwork(bytes.Clone(file.Bytes()))
	}
	if logos[0].logoSource != logos[1].logoSource || artwork[0].source != artwork[1].source {
		t.Error("the second call decoded the file again")
	}
}

// ForgetParsedFiles is for fuzzing, which runs an input twice and expects the same work.
func ForgetParsedFiles() {
	parsedLogos.clear()
	parsedArtwork.clear()
}

func (c *parseCache[T]) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = nil
}
