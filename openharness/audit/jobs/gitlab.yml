# Written by `openharness init --ci gitlab`, for .gitlab-ci.yml to include.
# It runs unreviewed code, so keep secrets in protected variables, which such a pipeline is not given.
# prettier-ignore
openharness-audit:
  image: @IMAGE@
  stage: @STAGE@
  # Other jobs' artifacts and caches would leave the checkout dirty, and their scripts expect another image.
  needs: []
  inherit:
    default: [tags]
    variables: false
  variables:
    GIT_DEPTH: "0"
    @VARIABLES@
  rules:
    @RULES@
  script:
    - |
      # OpenHarness's own Python, which stays off the PATH.
      apt-get update -qq && apt-get install -qq --no-install-recommends git git-lfs python3-venv > /dev/null
      python3 -I -m venv /tmp/bootstrap && /tmp/bootstrap/bin/pip install --quiet uv
      UV_PYTHON_INSTALL_DIR=/tmp/bootstrap/pythons /tmp/bootstrap/bin/uv venv --no-config --no-project --python 3.14 /tmp/python
      PYTHON=/tmp/python/bin/python TOOLS=/tmp/tools
    - |
      # A private repository on this server is read with the job's token, and any other with OPENHARNESS_TOKEN.
      case "${OPENHARNESS_TOKEN:+given}${OPENHARNESS_SOURCE:-}" in
        "git+$CI_SERVER_URL/"*) export OPENHARNESS_USER=gitlab-ci-token OPENHARNESS_TOKEN="$CI_JOB_TOKEN" ;;
      esac
      @INSTALL@
    - |
      BASE=$CI_COMMIT_BEFORE_SHA
      if [ "${CI_COMMIT_BRANCH:-}" != "$CI_DEFAULT_BRANCH" ]; then
        remote=origin
        [ "${CI_MERGE_REQUEST_PROJECT_ID:-$CI_PROJECT_ID}" = "$CI_PROJECT_ID" ] || remote=$CI_MERGE_REQUEST_PROJECT_URL.git
        git fetch "$remote" "refs/heads/${CI_MERGE_REQUEST_TARGET_BRANCH_NAME:-$CI_DEFAULT_BRANCH}"
        BASE=$(git rev-parse FETCH_HEAD)
      fi
    # Install anything else that your checks need here, or name the commands under `setup` in .harness/config.yaml.
    - |
      export PATH="$TOOLS/bin:$PATH"
      @PREPARE@
      status=0
      "$TOOLS/bin/openharness" audit "$BASE..HEAD" --replay --format junit > "$TOOLS/audit.xml" || status=$?
      tee openharness-audit.xml < "$TOOLS/audit.xml"
      exit $status
  artifacts:
    when: always
    reports:
      junit: openharness-audit.xml
