<?xml version="1.0" encoding="UTF-8"?>
<file>
  <SESSION_INFO><start_time>2026-03-14 15:00:00.00 +0000</start_time></SESSION_INFO>
  <ALL_INSTANCES>
    <instance><ID>1</ID><start>10.5</start><end>24.5</end><code>Northfield Corner</code>
      <label><group>Player</group><text>Zoë Aldane</text></label>
      <label><group>Runner</group><text>Near post</text></label>
      <label><group>Runner</group><text>Far post</text></label>
      <free_text>Second ball &amp; nobody there</free_text></instance>
    <instance><ID>2</ID><start>60</start><end>72</end><code>Northfield Shot</code>
      <label><group>Outcome</group><text>Goal</text></label>
      <label><group>Body part</group><text>Header</text></label></instance>
    <instance><ID>3</ID><start>58</start><end>80</end><code>Northfield Goal</code>
      <label><group>Player</group><text>Mikel Brøndt</text></label></instance>
    <instance><ID>4</ID><start>130</start><end>142</end><code>9 Remy Okafa</code>
      <label><text>Shot</text></label><label><text>Saved</text></label><label><text>Eastbrook</text></label></instance>
    <instance><ID>5</ID><start>200</start><end>215</end><code>Eastbrook Foul</code></instance>
    <instance><ID>6</ID><start>250</start><end>265</end><code>Eastbrook Corner</code></instance>
    <instance><ID>7</ID><start>300</start><end>320</end><code>Eastbrook BTL</code></instance>
  </ALL_INSTANCES>
  <ROWS><row><code>Northfield Goal</code><R>100</R><G>40000</G><B>200</B></row></ROWS>
</file>
