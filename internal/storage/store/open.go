package store

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/minio/minio-go/v7/pkg/s3utils"

	"github.com/tirada/tirada/internal/problem"
)

const s3Scheme = "s3://"

// Config says where a store is.
type Config struct {
	// Location is a folder or s3://bucket/prefix. The prefix is optional.
	Location string
	// S3 is ignored when Location is a folder.
	S3 S3Options
}

// Open checks a configuration and returns its store. It contacts no host and
// creates nothing, so a writer goes on to call [Probe].
func Open(cfg Config) (Store, error) {
	inS3, err := isS3(cfg.Location)
	if err != nil {
		return nil, err
	}
	if inS3 {
		return openBucket(cfg.Location, cfg.S3, stallLimit)
	}
	return openFolder(cfg.Location)
}

// SplitLocation cuts OUT/ORDER into the location of the store and the name of
// the order's folder. It follows symbolic links, because an order's inputs and
// registry lie beside its real folder.
func SplitLocation(location string) (parent, name string, err error) {
	inS3, err := isS3(location)
	if err != nil {
		return "", "", err
	}
	if inS3 {
		return splitS3(location)
	}
	return splitFolder(location)
}

func splitS3(location string) (parent, name string, err error) {
	bucket, prefix, err := parseS3(location)
	if err != nil {
		return "", "", err
	}
	if prefix == "" {
		return "", "", fmt.Errorf("%s names a bucket and no order; add the order's name, as in %s%s/ORDER", location, s3Scheme, bucket)
	}
	return s3Scheme + path.Join(bucket, path.Dir(prefix)), path.Base(prefix), nil
}

func splitFolder(location string) (parent, name string, err error) {
	dir := followLinks(location)
	if base := filepath.Base(dir); base == "." || base == ".." {
		here, err := filepath.Abs(".")
		if err != nil {
			return "", "", fmt.Errorf("find the folder %s: %w", location, err)
		}
		dir = filepath.Join(followLinks(here), dir)
	}
	parent, name = filepath.Dir(dir), filepath.Base(dir)
	if parent == dir || !fs.ValidPath(name) {
		return "", "", fmt.Errorf("%q cannot be an order's folder; give OUT/ORDER, as in out/spring", location)
	}
	return parent, name, nil
}

// followLinks leaves a path that does not exist as it is: reading from it gives
// the better message.
func followLinks(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		return resolved
	}
	return filepath.Clean(dir)
}

// urlScheme wants two letters or more, so that C:/out stays a folder, and one
// slash, so that the slip s3:/bucket does not become a folder named "s3:".
var urlScheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]+:/`)

// isS3 tells an S3 location from a folder. Its errors quote no more of a URL
// than the scheme, since the rest may hold a password.
func isS3(location string) (bool, error) {
	switch scheme := urlScheme.FindString(location); {
	case location == "":
		return false, errors.New("the storage location is empty; give a folder or s3://bucket/prefix")
	case strings.HasPrefix(location, s3Scheme):
		return true, nil
	case scheme != "":
		return false, problem.Errorf("a storage location cannot start with %q; give a folder, or s3://bucket/prefix with the server in {s3-endpoint}", scheme)
	default:
		return false, nil
	}
}

// parseS3 returns the parts of s3://bucket/prefix, without slashes around them.
func parseS3(location string) (bucket, prefix string, err error) {
	bucket, prefix, _ = strings.Cut(strings.TrimPrefix(location, s3Scheme), "/")
	prefix = strings.TrimRight(prefix, "/")
	switch {
	case strings.ContainsAny(bucket, ":@"):
		return "", "", problem.Errorf("an s3:// location holds only a bucket and a prefix; give the server in {s3-endpoint}, and the keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	case s3utils.CheckValidBucketName(bucket) != nil:
		return "", "", fmt.Errorf("%q is not a bucket's name, which has 3 to 63 letters, digits, dots and hyphens; give s3://bucket/prefix", bucket)
	case prefix != "" && checkFileKey(Key(prefix)) != nil:
		return "", "", fmt.Errorf(`the prefix %q in bucket %s has a part that is empty, "." or "..", or a backslash; give a plain path, as in s3://%s/orders`, prefix, bucket, bucket)
	}
	return bucket, prefix, nil
}
