<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE game SYSTEM "game.dtd">
<!-- A small invented map: one theatre, one British treasury and an extra power. -->
<game>
  <map>
    <territory name="Japan"/>
    <territory name="India"/>
    <territory name="Himalayas"/>
    <territory name="Québec"/>
    <territory name="Olgiy"/>
    <territory name="6 Sea Zone" water="true"/>
    <connection t1="Japan" t2="6 Sea Zone"/>
    <connection t1="India" t2="Himalayas"/>
    <connection t1="India" t2="Olgiy"/>
    <connection t1="Olgiy" t2="India"/>
  </map>
  <playerList>
    <player name="Japanese" optional="false"/>
    <player name="British" optional="false"/>
    <player name="Canadians" optional="false"/>
    <player name="Mongolians" optional="true"/>
    <alliance player="Japanese" alliance="Axis"/>
    <alliance player="British" alliance="Allies"/>
    <alliance player="Canadians" alliance="Allies"/>
  </playerList>
  <attachmentList>
    <attachment name="territoryAttachment" attachTo="Japan" type="territory">
      <option name="production" value="1"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Japan" type="territory">
      <option name="production" value="7"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="India" type="territory">
      <option name="production" value="4"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Québec" type="territory">
      <option name="production" value="2"/>
    </attachment>
    <attachment name="territoryAttachment" attachTo="Himalayas" type="territory">
      <option name="isImpassable" value="true"/>
    </attachment>
  </attachmentList>
  <initialize>
    <ownerInitialize>
      <territoryOwner territory="Japan" owner="Japanese"/>
      <territoryOwner territory="6 Sea Zone" owner="Japanese"/>
      <territoryOwner territory="India" owner="British"/>
      <territoryOwner territory="Québec" owner="Canadians"/>
      <territoryOwner territory="Olgiy" owner="Mongolians"/>
    </ownerInitialize>
    <unitInitialize>
      <unitPlacement unitType="factory_upgrade" territory="Japan" quantity="1" owner="Japanese" unitDamage="4"/>
      <unitPlacement unitType="armour" territory="Japan" quantity="2" owner="Japanese"/>
      <unitPlacement unitType="armour" territory="Japan" quantity="1" owner="Japanese"/>
      <unitPlacement unitType="mountie" territory="Québec" quantity="5" owner="Canadians"/>
      <unitPlacement unitType="infantry" territory="Olgiy" quantity="3"/>
    </unitInitialize>
    <resourceInitialize>
      <resourceGiven player="Japanese" resource="PUs" quantity="20"/>
      <resourceGiven player="Japanese" resource="techTokens" quantity="3"/>
      <resourceGiven player="Canadians" resource="PUs" quantity="9"/>
    </resourceInitialize>
    <relationshipInitialize>
      <relationship type="War" player1="Canadians" player2="Japanese"/>
      <relationship type="Unprovoked" player1="British" player2="Japanese"/>
      <relationship type="War" player1="British" player2="Mongolians"/>
    </relationshipInitialize>
  </initialize>
</game>
