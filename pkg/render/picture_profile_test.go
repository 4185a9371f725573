package render

import "testing"

// FuzzEmbeddedProfile reaches the chunks and segments of files that would not decode.
func FuzzEmbeddedProfile(f *testing.F) {
	f.Add([]byte(pngStart + "\x00\x00\x00\x0BiCCPa\x00\x00\x78\x9C\x03\x00\x00\x00\x00\x01sum."))
	f.Add([]byte(jpegStart + "\xFF\xE2\x00\x11ICC_PROFILE\x00\x01\x01a"))
	f.Fuzz(func(t *testing.T, file []byte) {
		if profile := embeddedProfile(file); profile.parsed != nil && profile.err != nil {
			t.Errorf("got both %+v and %v", profile.parsed, profile.err)
		}
	})
}
