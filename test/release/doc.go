// Package release installs Tirada as a user would, from an archive and with "go
// install", and works with the result where there is no Go.
//
// Both take the checkout's last commit, and run only with TIRADA_LONG=1.
package release
