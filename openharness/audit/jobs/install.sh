install_program() {
  "$PYTHON" -I -m venv "$TOOLS/$1"
  "$TOOLS/$1/bin/pip" install --quiet "$2"
  mkdir -p "$TOOLS/bin" && ln -s "$TOOLS/$1/bin/$1" "$TOOLS/bin/"
}
GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=credential.helper \
  GIT_CONFIG_VALUE_0="!printf 'username=%s\npassword=%s\n' \"\${OPENHARNESS_USER:-x-access-token}\" \"\$OPENHARNESS_TOKEN\" #" \
  install_program openharness "openharness-tasks[packs] @ ${OPENHARNESS_SOURCE:?set it to git+URL@COMMIT}"
unset OPENHARNESS_TOKEN
