<file><ALL_INSTANCES>
<instance><ID>1</ID><start>20</start><end>20</end><code>Start of the 1st half</code><label><group>Team</group><text>None</text></label><label><group>Half</group><text>1</text></label></instance>
<instance><ID>2</ID><start>98</start><end>110</end><code>7. Zoë Aldane (1) - Assists</code><label><group>Team</group><text>Northfield (11)</text></label><label><group>Half</group><text>1</text></label></instance>
<instance><ID>3</ID><start>98</start><end>110</end><code>7. Zoë Aldane (1) - Passes accurate</code><label><group>Team</group><text>Northfield (11)</text></label><label><group>Half</group><text>1</text></label></instance>
<instance><ID>4</ID><start>98</start><end>110</end><code>7. Zoë Aldane (1) - Key passes accurate</code><label><group>Team</group><text>Northfield (11)</text></label><label><group>Half</group><text>1</text></label></instance>
<instance><ID>5</ID><start>100</start><end>112</end><code>9. Mikel Brøndt (2) - Goals</code><label><group>Team</group><text>Northfield (11)</text></label><label><group>Half</group><text>1</text></label></instance>
<instance><ID>6</ID><start>100</start><end>112</end><code>9. Mikel Brøndt (2) - Shots on target</code><label><group>Team</group><text>Northfield (11)</text></label><label><group>Half</group><text>1</text></label></instance>
<instance><ID>7</ID><start>3000</start><end>3000</end><code>Start of the 2nd half</code><label><group>Team</group><text>None</text></label><label><group>Half</group><text>2</text></label></instance>
<instance><ID>8</ID><start>3100</start><end>3112</end><code>5. Ivo Castellan (3) - Fouls</code><label><group>Team</group><text>Eastbrook (12)</text></label><label><group>Half</group><text>2</text></label></instance>
<instance><ID>9</ID><start>3100</start><end>3112</end><code>7. Zoë Aldane (1) - Fouls suffered</code><label><group>Team</group><text>Northfield (11)</text></label><label><group>Half</group><text>2</text></label></instance>
</ALL_INSTANCES></file>
