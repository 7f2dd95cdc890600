# shellcheck shell=bash
# Sourced by the scripts that unpack packages of another Debian suite than this system's.

# open_suite SUITE FOLDER: reads the suite's index into FOLDER, and sets `private` to the options with
# which apt uses that index alone.
open_suite() {
  local suite=$1 folder=$2 mirror
  chmod 755 "$folder"
  mkdir -p "$folder"/{lists/partial,cache,debs,root}
  # The mirror is whichever one this system already uses.
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 -E '/debian/?$')
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >"$folder/sources.list"
  private=(-oDir::Etc::SourceList="$folder/sources.list" -oDir::Etc::SourceParts=/nonexistent
           -oDir::State::Lists="$folder/lists" -oDir::State::Status=/dev/null -oDir::Cache="$folder/cache"
           -oAPT::Sandbox::User="$(id -un)")
  apt-get -qq "${private[@]}" update
}
