# frozen_string_literal: true

# Labels the SQL that a Ruby process sends to Augur's proxy with its test, request and source lines.
# `augur record` loads it through RUBYOPT. It requires no gem, which Bundler might want in another version.
begin
  if ENV.key?("AUGUR_PORT")
    require_relative "augur_agent/hooks"
    AugurAgent::Hooks.install
  end
rescue StandardError, ScriptError => e
  warn "augur: the Ruby agent did not start (#{e.class}); the tests run on"
end
